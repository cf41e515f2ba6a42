#ifndef TRANSECT_CORE_TRAIN_OPTIMIZER_H_
#define TRANSECT_CORE_TRAIN_OPTIMIZER_H_

#include <span>
#include <vector>

#include "core/network/parameter_layout.h"
#include "core/train/options.h"
#include "core/train/soap.h"

namespace transect {

// Adam (Kingma and Ba 2015); or SOAP for each layer's matrix, with Adam for the gains and the outer
// parameters. A copy holds the whole state.
class Optimizer {
 public:
  Optimizer(TrainOptions::Optimizer kind, float adam_epsilon, const ParameterLayout& layout);

  void Step(std::span<const float> gradient, float rate, std::span<float> parameters);

 private:
  Moments moments_;
  int steps_ = 0;
  std::vector<SoapLayer> soap_layers_;
  int adam_begin_ = 0;  // The parameters from here on are Adam's.
  std::vector<float> mean_, mean_square_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_OPTIMIZER_H_
