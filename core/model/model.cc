#include "core/model/model.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/event/job_settings.h"
#include "core/event/table_view.h"
#include "core/model/ensemble_codec.h"
#include "core/model/evaluator.h"
#include "core/model/grid.h"
#include "core/model/model_file.h"
#include "core/status_macros.h"

namespace transect {
namespace {

absl::StatusOr<std::vector<ColumnId>> ReadVariables(const v1::ModelInfo& info,
                                                    const Physics& physics) {
  std::vector<ColumnId> variables;
  for (const std::string& name : info.variables()) {
    const KnownColumn* column = FindColumn(name);
    const bool known =
        column != nullptr && (column->id == kN || column->id == kTemperature ||
                              std::ranges::count(physics.fields, column->name, &Field::name) > 0);
    if (!known) return absl::DataLossError(absl::StrCat("it has no variable ", Quoted(name)));
    variables.push_back(column->id);
  }
  return variables;
}

// Adds the time of each row, as given by `time_of`, and returns the structure's t of each.
template <typename TimeOf>
std::vector<double> AddTimes(const StructureFrame& frame, UnitSystem units, int count,
                             const TimeOf& time_of, v1::Table& rows) {
  std::vector<double> t(count);
  if (units == UnitSystem::kPhysical) rows.mutable_times()->Reserve(count);
  for (int row = 0; row < count; ++row) {
    const Instant time = time_of(row);
    t[row] = frame.T(time);
    if (units == UnitSystem::kPhysical) rows.add_times(std::get<Tt2000>(time));
  }
  if (units == UnitSystem::kCode) {
    std::ranges::copy(t, AddColumn(kColumns[kT], units, count, rows).begin());
  }
  return t;
}

void AddPositions(const StructureFrame& frame, std::span<const double> t, std::span<const double> x,
                  v1::Table& rows) {
  for (int axis = 0; axis < 3; ++axis) {
    KnownColumn column = kColumns[kX + axis];
    const std::string name = absl::StrCat("position_", column.name);
    column.name = name;
    const std::span<double> values = AddColumn(column, UnitSystem::kPhysical, t.size(), rows);
    for (int row = 0; row < t.size(); ++row) values[row] = frame.Position(t[row], x[row])[axis];
  }
}

}  // namespace

struct Model::State {
  static absl::StatusOr<std::unique_ptr<const State>> Read(const v1::Model& model);

  v1::ModelInfo info;
  UnitSystem units;
  StructureFrame frame;
  Box domain;
  Evaluator evaluator;
};

absl::StatusOr<std::unique_ptr<const Model::State>> Model::State::Read(const v1::Model& model) {
  const v1::ModelInfo& info = model.info();
  const UnitSystem units = info.units() == "code" ? UnitSystem::kCode : UnitSystem::kPhysical;
  const Physics* physics = FindPhysics(model.settings().physics());
  if (physics == nullptr) return absl::DataLossError("its physics is unknown");
  ASSIGN_OR_RETURN(const StructureFrame frame, StructureFrame::Read(info.geometry(), units));
  ASSIGN_OR_RETURN(const Scaling scaling, Scaling::Read(model.scales()));
  ASSIGN_OR_RETURN(const DomainBounds bounds, ReadDomain(info.domain(), units));
  if (!bounds.t || !bounds.x) return absl::DataLossError("its domain lacks an axis");
  const Box domain = {*bounds.t, *bounds.x};
  ASSIGN_OR_RETURN(std::vector<ColumnId> variables, ReadVariables(info, *physics));
  ASSIGN_OR_RETURN(const Ensemble ensemble, DecodeEnsemble(model.ensemble()));
  if (ensemble.ansatz.graph.axes() != 2 ||
      ensemble.ansatz.fields.size() != physics->fields.size()) {
    return absl::DataLossError("its networks do not match its physics and geometry");
  }
  return std::unique_ptr<const State>(new State{
      info, units, frame, domain,
      Evaluator(ensemble, *physics, frame, scaling, domain, std::move(variables), units)});
}

absl::StatusOr<std::shared_ptr<const Model>> Model::Load(std::string_view bytes) {
  ASSIGN_OR_RETURN(const v1::Model model, DecodeModelFile(bytes));
  absl::StatusOr<std::unique_ptr<const State>> state = State::Read(model);
  if (!state.ok()) {
    return absl::DataLossError(absl::StrCat("the model is unsound: ", state.status().message()));
  }
  return std::shared_ptr<const Model>(new Model(*std::move(state)));
}

Model::Model(std::unique_ptr<const State> state) : state_(std::move(state)) {}

Model::~Model() = default;

const v1::ModelInfo& Model::info() const { return state_->info; }

absl::StatusOr<Evaluation> Model::EvaluatePoints(const v1::Table& points, bool extrapolate) const {
  const auto& [info, units, frame, domain, evaluator] = *state_;
  ASSIGN_OR_RETURN(const TableView table, TableView::OfPoints(points, units));
  const int count = table.rows();
  if (count > kMaxRows) {
    return TableError("", kMaxRows, absl::StrCat("send at most ", kMaxRows, " points at a time"));
  }
  for (int row = 0; row < count; ++row) {
    RETURN_IF_ERROR(table.CheckTime(row));
    RETURN_IF_ERROR(table.CheckPosition(row));
  }

  Evaluation evaluation;
  const std::vector<double> t =
      AddTimes(frame, units, count, [&](int row) { return table.time(row); }, evaluation.rows);
  for (const ColumnId axis : {kX, kY, kZ}) {
    if (!table.has(axis)) continue;
    const std::span<double> values = AddColumn(kColumns[axis], units, count, evaluation.rows);
    for (int row = 0; row < count; ++row) values[row] = table.value(axis, row);
  }
  std::vector<double> x(count);
  for (int row = 0; row < count; ++row) x[row] = frame.X(t[row], table.position(row));
  evaluation.outside_domain = evaluator.AddVariables(t, x, extrapolate, evaluation.rows);
  return evaluation;
}

absl::Status Model::EvaluateGrid(const google::protobuf::RepeatedPtrField<v1::GridAxis>& axes,
                                 bool extrapolate,
                                 const std::function<absl::Status(Evaluation)>& sink) const {
  const auto& [info, units, frame, domain, evaluator] = *state_;
  ASSIGN_OR_RETURN(const Grid grid, Grid::Read(axes, domain));
  for (std::int64_t start = 0; start < grid.size(); start += kMaxRows) {
    const int count = static_cast<int>(std::min<std::int64_t>(kMaxRows, grid.size() - start));
    Evaluation evaluation;
    const std::vector<double> t = AddTimes(
        frame, units, count, [&](int row) { return grid.Time(start + row); }, evaluation.rows);
    const std::span<double> x = AddColumn(kColumns[kX], units, count, evaluation.rows);
    for (int row = 0; row < count; ++row) x[row] = grid.X(start + row);
    if (units == UnitSystem::kPhysical) AddPositions(frame, t, x, evaluation.rows);
    evaluation.outside_domain = evaluator.AddVariables(t, x, extrapolate, evaluation.rows);
    RETURN_IF_ERROR(sink(std::move(evaluation)));
  }
  return absl::OkStatus();
}

}  // namespace transect
