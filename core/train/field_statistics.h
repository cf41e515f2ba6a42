#ifndef TRANSECT_CORE_TRAIN_FIELD_STATISTICS_H_
#define TRANSECT_CORE_TRAIN_FIELD_STATISTICS_H_

#include <vector>

#include "core/train/problem.h"

namespace transect {

// What the samples say of one field before any fitting.
struct FieldStatistics {
  int count = 0;  // Samples that measured it.
  double mean = 0;
  // The scale of its variation: never zero, and the same for a vector's components.
  double spread = 0;
  // The standard deviation of white noise on it, from how each sample differs from its neighbours.
  double noise = 0;
};

// One for each field of the problem's physics, with vectors along the measurement axes.
std::vector<FieldStatistics> DescribeFields(const Problem& problem);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_FIELD_STATISTICS_H_
