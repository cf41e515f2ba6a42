#include "core/engine/cpu/cpu_engine.h"

#include <algorithm>

#include "core/engine/cpu/tile_runner.h"
#include "core/engine/engine_factory.h"
#include "core/engine/thread_pool.h"

namespace transect::cpu {
namespace {

// A step is cut into chunks of tiles, each with its own gradient, and those are added in order.
// The cuts depend on the batches alone, so the sum is the same whichever threads did the work.
struct Chunk {
  int term;
  int first_point;
  int end_point;
};

std::vector<Chunk> CutIntoChunks(std::span<const Batch> batches,
                                 const std::vector<TilePlan>& plans) {
  constexpr int kMostChunks = 32;    // For each term.
  constexpr int kFewestStreams = 6;  // Tiles times streams; less is not worth a gradient's upkeep.
  const auto divide_up = [](int a, int b) { return (a + b - 1) / b; };
  std::vector<Chunk> chunks;
  for (int term = 0; term < std::ssize(batches); ++term) {
    const int size = batches[term].size();
    const int points =
        kTilePoints * std::max(divide_up(kFewestStreams, plans[term].shape.streams()),
                               divide_up(size, kTilePoints * kMostChunks));
    for (int first = 0; first < size; first += points) {
      chunks.push_back({term, first, std::min(size, first + points)});
    }
  }
  return chunks;
}

class CpuEngine : public Engine {
 public:
  CpuEngine(const Objective& objective, int threads, const Kernels& kernels)
      : network_(objective.ansatz, kernels), pool_(threads), runners_(threads) {
    int max_streams = 1;
    for (int term : objective.terms) {
      plans_.push_back(TilePlan::ForGradient(objective.ansatz, term));
      max_streams = std::max(max_streams, plans_.back().shape.streams());
    }
    passes_.assign(threads, NetworkPass(network_, max_streams));
    for (int thread = 0; thread < threads; ++thread) {
      for (const TilePlan& plan : plans_) runners_[thread].emplace_back(plan, passes_[thread]);
    }
  }

  void Evaluate(std::span<const float> parameters, std::span<const float> controls,
                std::span<const Batch> batches, LossAndGradient& result) override {
    const int layers = static_cast<int>(network_.layers().size());
    const std::span<const float> outer = parameters.subspan(network_.layout().outer);
    const std::vector<Chunk> chunks = CutIntoChunks(batches, plans_);
    chunk_gradients_.resize(chunks.size());
    result.gradient.resize(parameters.size());
    result.losses.resize(batches.size());
    for (size_t term = 0; term < batches.size(); ++term) {
      result.losses[term].resize(batches[term].size());
    }

    pool_.ForEach(layers, [&](int layer, int) { network_.Pack(layer, parameters); });
    pool_.ForEach(static_cast<int>(chunks.size()), [&](int index, int thread) {
      const Chunk& chunk = chunks[index];
      TileRunner& runner = runners_[thread][chunk.term];
      runner.SetShared(controls, outer);
      chunk_gradients_[index].assign(
          network_.gradient_size() + network_.kernels().Padded(static_cast<int>(outer.size())), 0);
      RunChunk(chunk, batches[chunk.term], runner, chunk_gradients_[index].data(),
               result.losses[chunk.term]);
    });
    pool_.ForEach(layers, [&](int layer, int) {
      const PackedNetwork::PackedLayer& packed = network_.layers()[layer];
      AddChunks(packed.weights, packed.bias + packed.padded_outputs);
      network_.UnpackGradient(layer, parameters, chunk_gradients_[0].data(), result.gradient);
    });
    AddChunks(network_.gradient_size(), static_cast<int>(chunk_gradients_[0].size()));
    std::copy_n(chunk_gradients_[0].data() + network_.gradient_size(), outer.size(),
                result.gradient.data() + network_.layout().outer);
  }

 private:
  void RunChunk(const Chunk& chunk, const Batch& batch, TileRunner& runner, float* gradient,
                std::vector<float>& losses) const {
    for (int first = chunk.first_point; first < chunk.end_point; first += kTilePoints) {
      const Tile tile = {batch.coordinates, batch.inputs, first,
                         std::min(kTilePoints, chunk.end_point - first), 1.0F / batch.size()};
      runner.Forward(network_, tile);
      std::copy_n(runner.Result(0), tile.size, &losses[first]);
      runner.Backward(network_, tile, gradient, gradient + network_.gradient_size());
    }
  }

  // Adds part of every chunk's gradient to the first one's.
  void AddChunks(int begin, int end) {
    float* sum = chunk_gradients_[0].data();
    for (size_t chunk = 1; chunk < chunk_gradients_.size(); ++chunk) {
      network_.kernels().add_rows(1, end - begin, chunk_gradients_[chunk].data() + begin, 0,
                                  sum + begin, 0);
    }
  }

  PackedNetwork network_;
  std::vector<TilePlan> plans_;  // [term]
  ThreadPool pool_;
  std::vector<NetworkPass> passes_;               // [thread]
  std::vector<std::vector<TileRunner>> runners_;  // [thread][term]
  std::vector<AlignedFloats> chunk_gradients_;    // Packed, then the outer parameters'.
};

}  // namespace

std::unique_ptr<Engine> NewEngine(const Objective& objective, int threads, const Kernels& kernels) {
  return std::make_unique<CpuEngine>(objective, threads, kernels);
}

}  // namespace transect::cpu

namespace transect {

EngineFactory CpuEngineFactory() {
  return [](const Objective& objective, int threads) {
    return cpu::NewEngine(objective, threads, cpu::BestKernels());
  };
}

}  // namespace transect
