#include "core/model/evaluator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/event/constants.h"

namespace transect {
namespace {

// An edge that was printed and read back, or reached through a rotation, is still inside.
Interval WithTolerance(const Interval& interval) {
  const double tolerance =
      1e-6 * interval.length() + 1e-14 * std::max(std::abs(interval.low), std::abs(interval.high));
  return {interval.low - tolerance, interval.high + tolerance};
}

bool Contains(const Interval& interval, double value) {
  return value >= interval.low && value <= interval.high;
}

bool FitsFloat(double value) { return std::abs(value) <= std::numeric_limits<float>::max(); }

}  // namespace

std::span<double> AddColumn(const KnownColumn& known, UnitSystem units, int count,
                            v1::Table& rows) {
  v1::Column& column = *rows.add_columns();
  column.set_name(known.name);
  if (units == UnitSystem::kPhysical) column.set_unit(known.default_unit);
  column.mutable_values()->Resize(count, NAN);
  return {column.mutable_values()->begin(), column.mutable_values()->end()};
}

Evaluator::Evaluator(const Ensemble& ensemble, const Physics& physics, const StructureFrame& frame,
                     const Scaling& scaling, const Box& domain, std::vector<ColumnId> variables,
                     UnitSystem units)
    : predictor_(ensemble),
      axes_(frame.axes()),
      scaling_(scaling),
      valid_t_(WithTolerance({frame.T(domain.t.first), frame.T(domain.t.last)})),
      valid_x_(WithTolerance(domain.x)),
      variables_(std::move(variables)),
      units_(units) {
  for (int field = 0; field < physics.fields.size(); ++field) {
    field_of_column_[FindColumn(physics.fields[field].name)->id] = field;
  }
}

void Evaluator::Compute(const Fields& fields, ColumnId variable, std::span<double> values) const {
  const auto field = [&](ColumnId column, int axis = 0) {
    return fields[field_of_column_[column] + axis].data();
  };
  if (variable == kTemperature) {
    const float* density = field(kRho);
    const float* pressure = field(kP);
    const double unit =
        scaling_.Unscale(kP, 1) / (kUnitThermalPressure * scaling_.Unscale(kRho, 1));
    for (int i = 0; i < values.size(); ++i) values[i] = unit * pressure[i] / density[i];
  } else if (variable == kRho || variable == kN || variable == kP) {
    const ColumnId scalar = variable == kP ? kP : kRho;
    const float* scaled = field(scalar);
    for (int i = 0; i < values.size(); ++i) values[i] = scaling_.Unscale(scalar, scaled[i]);
  } else {
    const ColumnId first = variable >= kBx ? kBx : kVx;
    const int component = variable - first;
    const Vector3 direction = {axes_[0][component], axes_[1][component], axes_[2][component]};
    const std::array scaled = {field(first, 0), field(first, 1), field(first, 2)};
    for (int i = 0; i < values.size(); ++i) {
      values[i] =
          scaling_.Unscale(variable, Dot(direction, {scaled[0][i], scaled[1][i], scaled[2][i]}));
    }
  }
}

int Evaluator::AddVariables(std::span<const double> t, std::span<const double> x, bool extrapolate,
                            v1::Table& rows) const {
  const int count = static_cast<int>(t.size());
  std::vector<int> row_of_point;
  std::vector<std::vector<float>> coordinates(2);
  row_of_point.reserve(count);
  for (std::vector<float>& axis : coordinates) axis.reserve(count);
  for (int row = 0; row < count; ++row) {
    if (!extrapolate && !(Contains(valid_t_, t[row]) && Contains(valid_x_, x[row]))) continue;
    const double scaled_t = scaling_.T(t[row]);
    const double scaled_x = scaling_.X(t[row], x[row]);
    if (!FitsFloat(scaled_t) || !FitsFloat(scaled_x)) continue;
    row_of_point.push_back(row);
    coordinates[0].push_back(static_cast<float>(scaled_t));
    coordinates[1].push_back(static_cast<float>(scaled_x));
  }
  const int points = static_cast<int>(row_of_point.size());
  const Fields fields = points > 0 ? predictor_.Predict(coordinates) : Fields();

  std::vector<std::span<double>> columns;
  columns.reserve(variables_.size());
  std::vector<double> computed(points);
  std::vector<bool> overflowed(points);
  for (const ColumnId variable : variables_) {
    const std::span<double> values =
        columns.emplace_back(AddColumn(kColumns[variable], units_, count, rows));
    if (points > 0) Compute(fields, variable, computed);
    for (int point = 0; point < points; ++point) {
      values[row_of_point[point]] = computed[point];
      if (!std::isfinite(computed[point])) overflowed[point] = true;
    }
  }
  int blank_rows = count - points;
  for (int point = 0; point < points; ++point) {
    if (!overflowed[point]) continue;
    for (const std::span<double> values : columns) values[row_of_point[point]] = NAN;
    ++blank_rows;
  }
  return blank_rows;
}

}  // namespace transect
