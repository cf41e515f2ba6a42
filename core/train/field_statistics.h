#ifndef TRANSECT_CORE_TRAIN_FIELD_STATISTICS_H_
#define TRANSECT_CORE_TRAIN_FIELD_STATISTICS_H_

#include <vector>

#include "core/train/problem.h"

namespace transect {

// What the samples say of one field before any fitting. Single spikes do not count.
struct FieldStatistics {
  int count = 0;  // Samples that measured it.
  double mean = 0;
  // The scale of its variation: never zero, and the same for a vector's components.
  double spread = 0;
  // The standard deviation of white noise on it, from how each sample differs from its neighbours.
  double noise = 0;
};

// What they say of the whole event.
struct EventStatistics {
  // One for each field of the problem's physics, with vectors along the measurement axes.
  std::vector<FieldStatistics> fields;
  // The largest spread.
  double amplitude = 0;
  // Noise over spread, averaged over the fields. It is lowered where samples are so many that
  // their noise averages out.
  double noisiness = 0;
  // 1 if the tracks show plateaus between sharp fronts, and 0 if they vary everywhere.
  double flatness = 0;
};

EventStatistics DescribeSamples(const Problem& problem);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_FIELD_STATISTICS_H_
