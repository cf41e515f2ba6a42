#ifndef TRANSECT_CORE_ENGINE_CPU_TILE_RUNNER_H_
#define TRANSECT_CORE_ENGINE_CPU_TILE_RUNNER_H_

#include <span>
#include <vector>

#include "core/engine/cpu/network_pass.h"
#include "core/engine/cpu/tile_plan.h"

namespace transect::cpu {

// Up to kTilePoints consecutive points of a batch.
struct Tile {
  std::span<const std::vector<float>> coordinates;
  std::span<const std::vector<float>> inputs;
  int first = 0;
  int size = 0;
  float point_weight = 0;
};

// Carries out a TilePlan. The network's vectors run along neurons and a Program's along points, so
// this is also where numbers change sides. One for each thread; `plan` and `pass` must outlive it.
class TileRunner {
 public:
  TileRunner(const TilePlan& plan, NetworkPass& pass);

  // Call whenever either changes.
  void SetShared(std::span<const float> controls, std::span<const float> outer_parameters);

  void Forward(const PackedNetwork& network, const Tile& tile);

  // After Forward, a result of the plan's `after` program, for each point.
  const float* Result(int index) const { return &after_[plan_->after.results[index]]; }

  // After Forward with a plan ForGradient, adds to the gradients.
  void Backward(const PackedNetwork& network, const Tile& tile, float* packed_gradient,
                float* outer_gradient);

 private:
  void Run(const Program& program, const PackedNetwork& network, const Tile& tile,
           AlignedFloats& slots);

  const TilePlan* plan_;
  NetworkPass* pass_;
  AlignedFloats before_, after_, through_inputs_;
};

}  // namespace transect::cpu

#endif  // TRANSECT_CORE_ENGINE_CPU_TILE_RUNNER_H_
