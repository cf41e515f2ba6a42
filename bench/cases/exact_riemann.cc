#include "bench/cases/exact_riemann.h"

#include <algorithm>
#include <cmath>

namespace transect::bench {
namespace {

double SoundSpeed(const State& gas, double gamma) { return std::sqrt(gamma * gas[kP] / gas[kRho]); }

State Mirrored(State gas) {
  gas[kVx] = -gas[kVx];
  return gas;
}

// The gas behind a right-going wave that takes `ahead` to `pressure`.
State Behind(const State& ahead, double pressure, double gamma) {
  State gas = ahead;
  gas[kP] = pressure;
  const double ratio = pressure / ahead[kP];
  if (ratio > 1) {
    gas[kRho] *= ((gamma + 1) * ratio + gamma - 1) / ((gamma - 1) * ratio + gamma + 1);
    gas[kVx] += std::sqrt((pressure - ahead[kP]) * (1 / ahead[kRho] - 1 / gas[kRho]));
  } else {
    gas[kRho] *= std::pow(ratio, 1 / gamma);
    gas[kVx] += 2 * (SoundSpeed(gas, gamma) - SoundSpeed(ahead, gamma)) / (gamma - 1);
  }
  return gas;
}

// The gas on the ray x/t = `speed`, to the right of the contact.
State OnRay(const State& ahead, double pressure, double gamma, double speed) {
  const State behind = Behind(ahead, pressure, gamma);
  if (pressure > ahead[kP]) {
    const double shock_speed =
        (behind[kRho] * behind[kVx] - ahead[kRho] * ahead[kVx]) / (behind[kRho] - ahead[kRho]);
    return speed > shock_speed ? ahead : behind;
  }
  const double sound_ahead = SoundSpeed(ahead, gamma);
  const double sound_in_fan = (2 * sound_ahead + (gamma - 1) * (speed - ahead[kVx])) / (gamma + 1);
  const double sound = std::clamp(sound_in_fan, SoundSpeed(behind, gamma), sound_ahead);
  return Behind(ahead, ahead[kP] * std::pow(sound / sound_ahead, 2 * gamma / (gamma - 1)), gamma);
}

}  // namespace

Solution ExactRiemann(const State& left, const State& right, double gamma) {
  double low = 1e-12;
  double high = 1e12;
  for (int i = 0; i < 100; ++i) {
    const double middle = std::sqrt(low * high);
    const bool parting =
        Behind(right, middle, gamma)[kVx] > -Behind(Mirrored(left), middle, gamma)[kVx];
    (parting ? high : low) = middle;
  }
  const double contact_speed = Behind(right, low, gamma)[kVx];
  return [=](double t, double x) {
    return x / t > contact_speed ? OnRay(right, low, gamma, x / t)
                                 : Mirrored(OnRay(Mirrored(left), low, gamma, -x / t));
  };
}

}  // namespace transect::bench
