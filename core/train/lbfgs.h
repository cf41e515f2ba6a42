#ifndef TRANSECT_CORE_TRAIN_LBFGS_H_
#define TRANSECT_CORE_TRAIN_LBFGS_H_

#include <deque>
#include <functional>
#include <span>
#include <vector>

namespace transect {

// Limited-memory BFGS (Liu and Nocedal 1989), with a backtracking line search. It needs the same
// function at every step, so it suits a final polish on fixed points, not the noisy start.
class Lbfgs {
 public:
  // Returns the loss and writes its gradient.
  using Function =
      std::function<double(std::span<const float> parameters, std::vector<float>& gradient)>;

  Lbfgs(Function function, std::vector<float> parameters);

  // Lowers the loss. Once no step can, it has converged, and further calls do nothing.
  void Step();

  const std::vector<float>& parameters() const { return parameters_; }

 private:
  // One past step, and how it changed the gradient.
  struct Secant {
    std::vector<float> step, change;
    double curvature;  // step . change
  };

  std::vector<float> Direction() const;
  // Returns false if no point along `direction` is low enough.
  bool Search(const std::vector<float>& direction);

  Function function_;
  std::vector<float> parameters_, gradient_;
  double loss_;
  std::deque<Secant> history_;
  bool converged_ = false;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_LBFGS_H_
