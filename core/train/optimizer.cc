#include "core/train/optimizer.h"

namespace transect {
namespace {

constexpr Moments kSoapMoments = {.beta1 = 0.95F, .beta2 = 0.99F, .epsilon = 1e-12F};

}  // namespace

Optimizer::Optimizer(TrainOptions::Optimizer kind, float adam_epsilon,
                     const ParameterLayout& layout)
    : moments_{.beta1 = 0.9F, .beta2 = 0.999F, .epsilon = adam_epsilon} {
  if (kind == TrainOptions::Optimizer::kSoap) {
    moments_ = kSoapMoments;
    for (const Layer& layer : layout.layers) soap_layers_.emplace_back(layer);
    adam_begin_ = layout.matrices_end;
  }
  mean_.resize(layout.size - adam_begin_);
  mean_square_.resize(mean_.size());
}

void Optimizer::Step(std::span<const float> gradient, float rate, std::span<float> parameters) {
  const Moments moments = moments_;
  rate *= moments.BiasCorrection(++steps_);
  for (SoapLayer& layer : soap_layers_) layer.Step(moments, steps_, gradient, rate, parameters);
  for (size_t i = 0; i < mean_.size(); ++i) {
    const float g = gradient[adam_begin_ + i];
    mean_[i] = moments.Mean(mean_[i], g);
    mean_square_[i] = moments.MeanSquare(mean_square_[i], g * g);
    parameters[adam_begin_ + i] -= rate * moments.Direction(mean_[i], mean_square_[i]);
  }
}

}  // namespace transect
