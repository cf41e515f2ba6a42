// The equations against exact solutions, and their derivatives against finite differences.

#include "core/physics/physics.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/physics/equation_options.h"
#include "core/symbolic/vector_calculus.h"

namespace transect {
namespace {

constexpr double kGamma = 1.4;
using Point = std::array<double, 4>;
constexpr Point kPoint = {0.7, 0.4, -0.3, 0.9};

double ValueAt(Graph& graph, Expr formula, const Point& point) {
  const int root = formula.NodeIn(graph);
  std::vector<double> values(graph.size());
  for (int index : graph.Dependencies({root})) {
    const Node& node = graph[index];
    if (Arity(node.op) > 0) {
      values[index] = Apply(node.op, values[node.a], values[node.b]);
    } else {
      values[index] = node.op == Op::kConstant ? node.constant : point[node.a];
    }
  }
  return values[root];
}

class PhysicsTest : public testing::TestWithParam<EquationForm> {
 protected:
  std::vector<double> Residuals(std::string_view physics, const std::vector<Expr>& fields,
                                double viscosity = 0) {
    std::vector<double> values;
    for (Expr residual : FindPhysics(physics)->residuals(fields, {GetParam(), kGamma, viscosity})) {
      values.push_back(ValueAt(graph, residual, kPoint));
    }
    return values;
  }

  double Largest(std::string_view physics, const std::vector<Expr>& fields) {
    return std::abs(std::ranges::max(Residuals(physics, fields), {},
                                     [](double value) { return std::abs(value); }));
  }

  // The fields must solve the equations, and each that varies must stop doing so when disturbed.
  void ExpectSolution(std::string_view physics, const std::vector<Expr>& fields) {
    EXPECT_LT(Largest(physics, fields), 1e-12);
    for (size_t i = 0; i < fields.size(); ++i) {
      std::vector<Expr> disturbed = fields;
      disturbed[i] += 0.1 * Sin(2 * t + x);
      EXPECT_GT(Largest(physics, disturbed), 1e-3) << "field " << i;
    }
  }

  // Circularly polarised, and so exact at any amplitude. It runs along `along` on a uniform flow.
  std::vector<Expr> AlfvenWave(const Vector& along, const Vector& across) {
    constexpr double kDensity = 2, kField = 1.3;
    const Vector flow = {0.3, -0.2, 0.5};
    const Expr phase =
        3 * (Dot(along, Vector{x, y, z} - t * flow) - kField / std::sqrt(kDensity) * t);
    const Vector wave = 0.8 * (Cos(phase) * across + Sin(phase) * Cross(along, across));
    const Vector v = flow - 1 / std::sqrt(kDensity) * wave;
    const Vector b = kField * along + wave;
    return {kDensity, v[0], v[1], v[2], 0.6, b[0], b[1], b[2]};
  }

  Graph graph{4};
  const Expr t = Expr::Leaf(graph, Op::kCoordinate, 0);
  const Expr x = Expr::Leaf(graph, Op::kCoordinate, 1);
  const Expr y = Expr::Leaf(graph, Op::kCoordinate, 2);
  const Expr z = Expr::Leaf(graph, Op::kCoordinate, 3);
};

TEST_P(PhysicsTest, AnAlfvenWaveAlongXSolvesMhd) {
  ExpectSolution("mhd", AlfvenWave({1, 0, 0}, {0, 1, 0}));
}

TEST_P(PhysicsTest, AnObliqueAlfvenWaveSolvesMhd) {
  ExpectSolution("mhd", AlfvenWave({1.0 / 3, 2.0 / 3, 2.0 / 3}, {2.0 / 3, 1.0 / 3, -2.0 / 3}));
}

TEST_P(PhysicsTest, ARarefactionFanSolvesEuler) {
  const Expr sound = (2 - (kGamma - 1) * x / t) / (kGamma + 1);
  const Expr density = Exp(2 / (kGamma - 1) * Log(sound));
  ExpectSolution("euler", {density, x / t + sound, 0.2, -0.4, density * Square(sound) / kGamma});
}

TEST_P(PhysicsTest, AnExpandingSlabCarriesItsField) {
  ExpectSolution("mhd", {2 / t, x / t, 0.2, 0.1, Exp(-kGamma * Log(t)), 0, 0.5 / t, -0.7 / t});
}

TEST_P(PhysicsTest, ACurrentSheetInPressureBalanceDrifts) {
  const Expr depth = x - 0.3 * t;
  const Expr by = Sin(2 * depth), bz = 0.5 * Cos(3 * depth);
  ExpectSolution("mhd", {1 + Square(depth), 0.3, Sin(depth), Cos(depth),
                         2 - (Square(by) + Square(bz)) / 2, 0, by, bz});
}

TEST_P(PhysicsTest, ViscosityDiffusesMomentum) {
  const std::vector<Expr> fields = {2, Sin(3 * x), 0, 0, 1};
  const double viscous_part = Residuals("euler", fields, 0.1)[1] - Residuals("euler", fields)[1];
  EXPECT_NEAR(viscous_part, 0.1 * 2 * 9 * std::sin(3 * kPoint[1]), 1e-12);
}

TEST_P(PhysicsTest, TheLastResidualOfMhdIsDivB) {
  EXPECT_NEAR(Residuals("mhd", {1, 0, 0, 0, 1, 2 * x, 3 * y + x, 4 * z}).back(), 9, 1e-12);
}

INSTANTIATE_TEST_SUITE_P(Forms, PhysicsTest,
                         testing::Values(EquationForm::kConservative, EquationForm::kPrimitive),
                         [](const auto& info) {
                           return info.index == 0 ? "Conservative" : "Primitive";
                         });

TEST(ExprTest, ForwardAndReverseDerivativesMatchFiniteDifferences) {
  Graph graph(2);
  const Expr t = Expr::Leaf(graph, Op::kCoordinate, 0);
  const Expr x = Expr::Leaf(graph, Op::kCoordinate, 1);
  const Expr formula = Sqrt(2 + Sin(-t * x)) / Exp(Cos(x) - t) - Log(1 + x * x) * -(t - x) + 3 / -t;
  const std::vector<Expr> adjoints = Adjoints(formula, 1, NodesIn(graph, std::vector{t, x}));
  for (int axis = 0; axis < 2; ++axis) {
    Point before = kPoint, after = kPoint;
    before[axis] -= 1e-5;
    after[axis] += 1e-5;
    const double slope = (ValueAt(graph, formula, after) - ValueAt(graph, formula, before)) / 2e-5;
    EXPECT_NEAR(ValueAt(graph, D(formula, axis), kPoint), slope, 1e-7);
    EXPECT_NEAR(ValueAt(graph, adjoints[axis], kPoint), slope, 1e-7);
  }
  const double u = kPoint[0], w = kPoint[1];
  EXPECT_NEAR(ValueAt(graph, formula, kPoint),
              std::sqrt(2 + std::sin(-u * w)) / std::exp(std::cos(w) - u) +
                  std::log(1 + w * w) * (u - w) - 3 / u,
              1e-14);
}

TEST(ExprTest, NothingVariesAlongAnAxisThatTheProblemLacks) {
  Graph graph(2);
  const Expr output = Expr::Leaf(graph, Op::kOutput, 0);
  EXPECT_EQ(Div(Vector{1, Exp(output), output}).NodeIn(graph), graph.Constant(0));
}

}  // namespace
}  // namespace transect
