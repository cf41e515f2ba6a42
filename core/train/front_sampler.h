#ifndef TRANSECT_CORE_TRAIN_FRONT_SAMPLER_H_
#define TRANSECT_CORE_TRAIN_FRONT_SAMPLER_H_

#include <vector>

#include "core/engine/engine.h"
#include "core/train/field_statistics.h"
#include "core/train/problem.h"
#include "core/train/random.h"

namespace transect {

// A front that passes between two samples may be anywhere between them, and the misfit cannot tell;
// left alone, it drifts to one end. The middle is the best guess. So each half of such a gap gets a
// faint extra sample with the values at its end, far too weak to contest a real one.
// It looks only between samples that have every measured field.
// Immutable; `problem` must outlive it.
class FrontSampler {
 public:
  FrontSampler(const Problem& problem, const EventStatistics& statistics);

  // Adds to a batch that MeasurementSampler drew.
  void Append(Random random, Batch& batch) const;

 private:
  const Problem& problem_;
  std::vector<int> gaps_;  // The sample before each.
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_FRONT_SAMPLER_H_
