#ifndef TRANSECT_CORE_MODEL_EVALUATOR_H_
#define TRANSECT_CORE_MODEL_EVALUATOR_H_

#include <array>
#include <span>
#include <vector>

#include "core/engine/predictor.h"
#include "core/event/columns.h"
#include "core/event/coverage.h"
#include "core/event/scaling.h"
#include "core/event/structure_frame.h"
#include "core/network/ensemble.h"
#include "core/physics/physics.h"
#include "transect/v1/series.pb.h"

namespace transect {

// Turns points of the structure's frame into the user's variables. Thread-safe.
class Evaluator {
 public:
  // The ensemble must have the physics' fields, and those must determine `variables`.
  Evaluator(const Ensemble& ensemble, const Physics& physics, const StructureFrame& frame,
            const Scaling& scaling, const Box& domain, std::vector<ColumnId> variables,
            UnitSystem units);

  // Adds a column to `rows` for each variable. Returns how many rows are NaN: those outside the
  // domain or, when extrapolating, so far outside that a number overflowed.
  int AddVariables(std::span<const double> t, std::span<const double> x, bool extrapolate,
                   v1::Table& rows) const;

 private:
  using Fields = std::vector<std::vector<float>>;  // [field][point], as the predictor gives them.

  void Compute(const Fields& fields, ColumnId variable, std::span<double> values) const;

  Predictor predictor_;
  std::array<Vector3, 3> axes_;
  Scaling scaling_;
  Interval valid_t_;
  Interval valid_x_;
  std::vector<ColumnId> variables_;
  UnitSystem units_;
  std::array<int, kColumns.size()> field_of_column_ = {};
};

// Adds a column with its default unit, and returns its `count` values, which start as NaN.
std::span<double> AddColumn(const KnownColumn& known, UnitSystem units, int count, v1::Table& rows);

}  // namespace transect

#endif  // TRANSECT_CORE_MODEL_EVALUATOR_H_
