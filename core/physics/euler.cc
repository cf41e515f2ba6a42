#include "core/physics/euler.h"

#include "core/physics/mhd.h"
#include "core/symbolic/expr.h"

namespace transect {
namespace {

constexpr int kFluidFields = 5;

// The zero field's terms fold away, so they cost nothing.
std::vector<Expr> Residuals(std::span<const Expr> fields, const EquationOptions& options) {
  const Physics mhd = Mhd();
  std::vector<Expr> unmagnetized(fields.begin(), fields.end());
  unmagnetized.resize(mhd.fields.size(), 0);
  std::vector<Expr> residuals = mhd.residuals(unmagnetized, options);
  residuals.resize(kFluidFields);
  return residuals;
}

}  // namespace

Physics Euler() {
  std::vector<Field> fields = Mhd().fields;
  fields.resize(kFluidFields);
  return {.name = "euler", .fields = fields, .residuals = Residuals};
}

}  // namespace transect
