#ifndef TRANSECT_CORE_TRAIN_RANDOM_H_
#define TRANSECT_CORE_TRAIN_RANDOM_H_

#include <cmath>
#include <cstdint>
#include <numbers>

namespace transect {

// Counter-based random numbers (SplitMix64). A sequence is named by what it is for, such as
// Random(seed).Branch(member).Branch(step), so no state passes between steps or threads.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(Mix(seed)) {}

  Random Branch(std::uint64_t name) const { return Random(state_ ^ Mix(name + kIncrement)); }

  // In [0, 1).
  double Uniform() { return static_cast<double>(Mix(state_ += kIncrement) >> 11) * 0x1p-53; }
  double Uniform(double low, double high) { return low + (high - low) * Uniform(); }

  double Normal() {
    const double radius = std::sqrt(-2 * std::log(1 - Uniform()));
    return radius * std::cos(2 * std::numbers::pi * Uniform());
  }

 private:
  static constexpr std::uint64_t kIncrement = 0x9e3779b97f4a7c15;

  static std::uint64_t Mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_RANDOM_H_
