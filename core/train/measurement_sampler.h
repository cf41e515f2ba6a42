#ifndef TRANSECT_CORE_TRAIN_MEASUREMENT_SAMPLER_H_
#define TRANSECT_CORE_TRAIN_MEASUREMENT_SAMPLER_H_

#include <span>
#include <vector>

#include "core/engine/engine.h"
#include "core/train/field_statistics.h"
#include "core/train/problem.h"
#include "core/train/random.h"

namespace transect {

// Draws the data term's batch: every sample if they are few, else an even spread of them, so that a
// step costs the same however long the pass. Weights make each field's expected loss its mean over
// the samples that measured it, so a slow plasma instrument counts as much as a fast magnetometer.
// Immutable; `problem` must outlive it.
class MeasurementSampler {
 public:
  MeasurementSampler(const Problem& problem, std::span<const FieldStatistics> statistics,
                     int batch_size);

  void Draw(Random random, Batch& batch) const;

 private:
  // The samples that measured the same fields.
  struct Group {
    std::vector<int> samples;
    std::vector<float> weights;  // [field]
    int quota = 0;               // Samples in each batch.
  };

  const Problem& problem_;
  std::vector<Group> groups_;
  int size_ = 0;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_MEASUREMENT_SAMPLER_H_
