#include "core/train/lbfgs.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace transect {
namespace {

constexpr size_t kHistory = 50;
constexpr int kMostHalvings = 20;
constexpr double kSufficientDecrease =
    1e-4;  // Armijo's share of the decrease that the slope promises.
constexpr double kFirstStepLength = 1e-2;

double Dot(const std::vector<float>& a, const std::vector<float>& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

// a + factor b
std::vector<float> Add(std::vector<float> a, double factor, const std::vector<float>& b) {
  std::ranges::transform(a, b, a.begin(), [factor = static_cast<float>(factor)](float x, float y) {
    return x + factor * y;
  });
  return a;
}

}  // namespace

Lbfgs::Lbfgs(Function function, std::vector<float> parameters)
    : function_(std::move(function)),
      parameters_(std::move(parameters)),
      loss_(function_(parameters_, gradient_)) {}

void Lbfgs::Step() {
  while (!converged_ && !Search(Direction())) {
    // The history may be what misleads; without it, this is steepest descent.
    converged_ = history_.empty();
    history_.clear();
  }
}

// The two-loop recursion: the inverse Hessian that the history implies, times the gradient.
std::vector<float> Lbfgs::Direction() const {
  std::vector<float> direction = gradient_;
  std::vector<double> shares(history_.size());
  for (size_t i = history_.size(); i-- > 0;) {
    shares[i] = Dot(history_[i].step, direction) / history_[i].curvature;
    direction = Add(std::move(direction), -shares[i], history_[i].change);
  }
  const double scale = history_.empty() ? kFirstStepLength / std::sqrt(Dot(gradient_, gradient_))
                                        : history_.back().curvature /
                                              Dot(history_.back().change, history_.back().change);
  for (float& value : direction) value *= scale;
  for (size_t i = 0; i < history_.size(); ++i) {
    const double correction =
        shares[i] - Dot(history_[i].change, direction) / history_[i].curvature;
    direction = Add(std::move(direction), correction, history_[i].step);
  }
  return direction;
}

bool Lbfgs::Search(const std::vector<float>& direction) {
  const double slope = Dot(gradient_, direction);
  if (!std::isfinite(slope) || slope <= 0) return false;
  std::vector<float> gradient;
  for (int halvings = 0; halvings < kMostHalvings; ++halvings) {
    const double length = std::ldexp(1.0, -halvings);
    std::vector<float> trial = Add(parameters_, -length, direction);
    const double loss = function_(trial, gradient);
    if (!(loss < loss_ - kSufficientDecrease * length * slope)) continue;

    Secant secant = {Add(trial, -1, parameters_), Add(gradient, -1, gradient_)};
    secant.curvature = Dot(secant.step, secant.change);
    if (secant.curvature > 0) {
      history_.push_back(std::move(secant));
      if (history_.size() > kHistory) history_.pop_front();
    } else {
      history_.clear();  // The surface bends the other way here.
    }
    parameters_ = std::move(trial);
    gradient_ = std::move(gradient);
    loss_ = loss;
    return true;
  }
  return false;
}

}  // namespace transect
