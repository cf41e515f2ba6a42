#ifndef TRANSECT_CORE_TRAIN_MEASUREMENT_SAMPLER_H_
#define TRANSECT_CORE_TRAIN_MEASUREMENT_SAMPLER_H_

#include <vector>

#include "core/engine/engine.h"
#include "core/train/problem.h"
#include "core/train/random.h"

namespace transect {

// The input columns of the data term. A field that a sample lacks has weight zero.
constexpr int MeasurementColumn(int field) { return 2 * field; }
constexpr int WeightColumn(int field) { return 2 * field + 1; }

// Draws the data term's batch: every sample if they are few, else an even spread of them, so that a
// step costs the same however long the pass. Weights make each field's expected loss its mean over
// the samples that measured it, so a slow plasma instrument counts as much as a fast magnetometer.
// Immutable; `problem` must outlive it.
class MeasurementSampler {
 public:
  static constexpr int kBatchSize = 320;

  explicit MeasurementSampler(const Problem& problem);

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
