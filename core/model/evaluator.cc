#include "core/model/evaluator.h"

#include <algorithm>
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

double Evaluator::Scalar(const Fields& fields, ColumnId column, int point) const {
  return scaling_.Unscale(column, fields[field_of_column_[column]][point]);
}

double Evaluator::Variable(const Fields& fields, ColumnId variable, int point) const {
  if (variable == kRho || variable == kN) return Scalar(fields, kRho, point);
  if (variable == kP) return Scalar(fields, kP, point);
  if (variable == kTemperature) {
    return Scalar(fields, kP, point) / (kUnitThermalPressure * Scalar(fields, kRho, point));
  }
  const ColumnId first = variable >= kBx ? kBx : kVx;
  double component = 0;
  for (int axis = 0; axis < 3; ++axis) {
    component += axes_[axis][variable - first] * fields[field_of_column_[first] + axis][point];
  }
  return scaling_.Unscale(variable, component);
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
  std::vector<bool> overflowed(points);
  for (const ColumnId variable : variables_) {
    const std::span<double> values =
        columns.emplace_back(AddColumn(kColumns[variable], units_, count, rows));
    for (int point = 0; point < points; ++point) {
      const double value = Variable(fields, variable, point);
      values[row_of_point[point]] = value;
      if (!std::isfinite(value)) overflowed[point] = true;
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
