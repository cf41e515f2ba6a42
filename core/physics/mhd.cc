#include "core/physics/mhd.h"

#include "core/physics/equation_options.h"
#include "core/symbolic/vector_calculus.h"

namespace transect {
namespace {

struct Plasma {
  Expr density;
  Vector velocity;
  Expr pressure;
  Vector field;
};

std::vector<Expr> ConservativeResiduals(const Plasma& plasma, const EquationOptions& options) {
  const auto& [rho, v, p, b] = plasma;
  const auto conserved = [&](Expr amount, const Vector& flux) {
    return Dt(amount) + Div(flux - options.viscosity * Grad(amount));
  };
  const Vector momentum = rho * v;
  const Expr magnetic_pressure = Dot(b, b) / 2;
  const Expr total_pressure = p + magnetic_pressure;
  const Expr energy = p / (options.gamma - 1) + Dot(momentum, v) / 2 + magnetic_pressure;

  std::vector<Expr> residuals = {conserved(rho, momentum)};
  for (int i = 0; i < 3; ++i) {
    residuals.push_back(
        conserved(momentum[i], v[i] * momentum - b[i] * b + total_pressure * UnitVector(i)));
  }
  residuals.push_back(conserved(energy, (energy + total_pressure) * v - Dot(v, b) * b));
  for (int i = 0; i < 3; ++i) residuals.push_back(conserved(b[i], b[i] * v - v[i] * b));
  residuals.push_back(Div(b));
  return residuals;
}

std::vector<Expr> PrimitiveResiduals(const Plasma& plasma, const EquationOptions& options) {
  const auto& [rho, v, p, b] = plasma;
  const auto advected = [&](Expr quantity) {
    return Dt(quantity) + Dot(plasma.velocity, Grad(quantity));
  };
  const Vector force = Cross(Curl(b), b) - Grad(p);
  const Vector friction = options.viscosity * Div(Grad(v[0])) * UnitVector(0);

  std::vector<Expr> residuals = {advected(rho) + rho * Div(v)};
  for (int i = 0; i < 3; ++i) residuals.push_back(rho * (advected(v[i]) - friction[i]) - force[i]);
  residuals.push_back(advected(p) + options.gamma * p * Div(v));
  for (int i = 0; i < 3; ++i) {
    residuals.push_back(advected(b[i]) + b[i] * Div(v) - Dot(b, Grad(v[i])));
  }
  residuals.push_back(Div(b));
  return residuals;
}

std::vector<Expr> Residuals(std::span<const Expr> f, const EquationOptions& options) {
  const Plasma plasma = {f[0], {f[1], f[2], f[3]}, f[4], {f[5], f[6], f[7]}};
  return options.form == EquationForm::kConservative ? ConservativeResiduals(plasma, options)
                                                     : PrimitiveResiduals(plasma, options);
}

}  // namespace

Physics Mhd() {
  return {.name = "mhd",
          .fields = {{.name = "rho", .positive = true},
                     {"vx", 0},
                     {"vy", 1},
                     {"vz", 2},
                     {.name = "p", .positive = true},
                     {"bx", 0},
                     {"by", 1},
                     {"bz", 2}},
          .residuals = Residuals};
}

}  // namespace transect
