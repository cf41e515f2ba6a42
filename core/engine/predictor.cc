#include "core/engine/predictor.h"

#include <algorithm>
#include <mutex>

#include "core/engine/cpu/tile_runner.h"
#include "core/engine/flush_denormals.h"

namespace transect {
namespace {

using cpu::kTilePoints;
using TileValues = std::array<float, kTilePoints>;

// What one call needs to itself.
struct Workspace {
  Workspace(const cpu::PackedNetwork& network, const cpu::TilePlan& plan, int members)
      : pass(network, plan.shape.streams()),
        runner(plan, pass),
        values(plan.after.results.size(), std::vector<TileValues>(members)) {}

  cpu::NetworkPass pass;
  cpu::TileRunner runner;
  std::vector<std::vector<TileValues>> values;  // [field][member]
};

// Sorts every point's members at once, without branches, and takes the middle.
void Median(std::vector<TileValues>& members, int points, float* median) {
  const size_t count = members.size();
  for (size_t placed = 0; placed <= count / 2; ++placed) {
    for (size_t other = placed + 1; other < count; ++other) {
      const TileValues a = members[placed];
      const TileValues b = members[other];
      for (int i = 0; i < kTilePoints; ++i) members[placed][i] = std::min(a[i], b[i]);
      for (int i = 0; i < kTilePoints; ++i) members[other][i] = std::max(a[i], b[i]);
    }
  }
  for (int i = 0; i < points; ++i) {
    median[i] = (members[(count - 1) / 2][i] + members[count / 2][i]) / 2;
  }
}

}  // namespace

struct Predictor::State {
  std::unique_ptr<Workspace> Borrow() {
    const std::lock_guard lock(mutex);
    return spare ? std::move(spare)
                 : std::make_unique<Workspace>(networks[0], plan, networks.size());
  }

  // Keeping one saves a small query most of its time.
  void GiveBack(std::unique_ptr<Workspace> workspace) {
    const std::lock_guard lock(mutex);
    spare = std::move(workspace);
  }

  cpu::TilePlan plan;
  std::vector<cpu::PackedNetwork> networks;          // [member]
  std::vector<std::vector<float>> outer_parameters;  // [member]
  std::mutex mutex;
  std::unique_ptr<Workspace> spare;  // Guarded by `mutex`.
};

Predictor::Predictor(const Ensemble& ensemble) : state_(std::make_unique<State>()) {
  state_->plan = cpu::TilePlan::ForValues(ensemble.ansatz, ensemble.ansatz.fields);
  for (const std::vector<float>& parameters : ensemble.members) {
    cpu::PackedNetwork& network =
        state_->networks.emplace_back(ensemble.ansatz, cpu::BestKernels());
    for (int layer = 0; layer < std::ssize(network.layers()); ++layer) {
      network.Pack(layer, parameters);
    }
    state_->outer_parameters.emplace_back(parameters.begin() + network.layout().outer,
                                          parameters.end());
  }
}

Predictor::~Predictor() = default;

std::vector<std::vector<float>> Predictor::Predict(
    const std::vector<std::vector<float>>& coordinates) const {
  const FlushDenormals flush;
  std::unique_ptr<Workspace> workspace = state_->Borrow();
  auto& [pass, runner, values] = *workspace;
  const int points = static_cast<int>(coordinates[0].size());
  std::vector<std::vector<float>> fields(values.size(), std::vector<float>(points));
  for (int first = 0; first < points; first += kTilePoints) {
    const cpu::Tile tile = {
        .coordinates = coordinates, .first = first, .size = std::min(kTilePoints, points - first)};
    for (size_t member = 0; member < state_->networks.size(); ++member) {
      runner.SetShared({}, state_->outer_parameters[member]);
      runner.Forward(state_->networks[member], tile);
      for (int field = 0; field < std::ssize(fields); ++field) {
        std::copy_n(runner.Result(field), kTilePoints, values[field][member].data());
      }
    }
    for (size_t field = 0; field < fields.size(); ++field) {
      Median(values[field], tile.size, &fields[field][first]);
    }
  }
  state_->GiveBack(std::move(workspace));
  return fields;
}

}  // namespace transect
