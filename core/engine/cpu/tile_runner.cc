#include "core/engine/cpu/tile_runner.h"

#include <algorithm>
#include <numeric>

namespace transect::cpu {
namespace {

// Pads a short tile with its last point, which keeps every lane finite.
void LoadColumn(const std::vector<float>& column, const Tile& tile, float* slot) {
  std::copy_n(&column[tile.first], tile.size, slot);
  std::fill(slot + tile.size, slot + kTilePoints, slot[tile.size - 1]);
}

void Gather(const float* from, int stride, float* slot) {
#pragma GCC unroll 32
  for (int point = 0; point < kTilePoints; ++point) slot[point] = from[point * stride];
}

// Copies `results`, which are slots in the order [stream][column], into the network's rows.
void Scatter(std::span<const int> results, const AlignedFloats& slots, int streams,
             int padded_columns, float* rows) {
  const int columns = static_cast<int>(results.size()) / streams;
  const int stride = streams * padded_columns;
  for (int stream = 0; stream < streams; ++stream) {
    for (int column = 0; column < columns; ++column) {
      const float* slot = &slots[results[stream * columns + column]];
      float* to = rows + stream * padded_columns + column;
#pragma GCC unroll 32
      for (int point = 0; point < kTilePoints; ++point) to[point * stride] = slot[point];
    }
  }
}

void AddSums(std::span<const int> results, const AlignedFloats& slots, float* sums) {
  for (int slot : results) {
    *sums++ += std::accumulate(&slots[slot], &slots[slot] + kTilePoints, 0.0F);
  }
}

}  // namespace

TileRunner::TileRunner(const TilePlan& plan, NetworkPass& pass)
    : plan_(&plan),
      pass_(&pass),
      before_(plan.before.NewSlots()),
      after_(plan.after.NewSlots()),
      through_inputs_(plan.through_inputs.NewSlots()) {}

void TileRunner::SetShared(std::span<const float> controls,
                           std::span<const float> outer_parameters) {
  plan_->before.SetShared(controls, outer_parameters, before_);
  plan_->after.SetShared(controls, outer_parameters, after_);
  plan_->through_inputs.SetShared(controls, outer_parameters, through_inputs_);
}

void TileRunner::Forward(const PackedNetwork& network, const Tile& tile) {
  Run(plan_->before, network, tile, before_);
  Scatter(plan_->before.results, before_, plan_->shape.streams(),
          network.layers().front().padded_inputs, pass_->inputs());
  pass_->Forward(network, plan_->shape);
  Run(plan_->after, network, tile, after_);
}

void TileRunner::Backward(const PackedNetwork& network, const Tile& tile, float* packed_gradient,
                          float* outer_gradient) {
  const std::span<const int> gradients = std::span(plan_->after.results).subspan(1);
  AddSums(gradients.first(plan_->outer_parameters), after_, outer_gradient);
  Scatter(gradients.subspan(plan_->outer_parameters), after_, plan_->shape.streams(),
          network.layers().back().padded_outputs, pass_->outputs());
  const bool to_inputs = !plan_->through_inputs.results.empty();
  pass_->Backward(network, plan_->shape, packed_gradient, to_inputs);
  if (to_inputs) {
    Run(plan_->through_inputs, network, tile, through_inputs_);
    AddSums(plan_->through_inputs.results, through_inputs_, outer_gradient);
  }
}

void TileRunner::Run(const Program& program, const PackedNetwork& network, const Tile& tile,
                     AlignedFloats& slots) {
  for (const auto& [node, offset] : program.point_leaves) {
    float* slot = &slots[offset];
    if (node.op == Op::kOutput || node.op == Op::kAdjoint) {
      const bool output = node.op == Op::kOutput;
      const float* rows = output ? pass_->outputs() : pass_->input_adjoints();
      const int columns =
          output ? network.layers().back().padded_outputs : network.layers().front().padded_inputs;
      Gather(rows + plan_->StreamIndex(node.b) * columns + node.a, plan_->shape.streams() * columns,
             slot);
    } else if (node.op == Op::kCoordinate) {
      LoadColumn(tile.coordinates[node.a], tile, slot);
    } else if (node.a == TilePlan::kPointWeight) {
      std::fill_n(slot, tile.size, tile.point_weight);
      std::fill(slot + tile.size, slot + kTilePoints, 0);
    } else {
      LoadColumn(tile.inputs[node.a], tile, slot);
    }
  }
  network.kernels().interpret(program.instructions, slots.data());
}

}  // namespace transect::cpu
