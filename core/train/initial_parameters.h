#ifndef TRANSECT_CORE_TRAIN_INITIAL_PARAMETERS_H_
#define TRANSECT_CORE_TRAIN_INITIAL_PARAMETERS_H_

#include <vector>

#include "core/network/parameter_layout.h"
#include "core/train/random.h"

namespace transect {

// A network whose first layers turn over throughout the region, and whose outputs are near zero.
std::vector<float> InitialParameters(const ParameterLayout& layout, Random random);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_INITIAL_PARAMETERS_H_
