#include "bench/cases/finite_volume.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace transect::bench {
namespace {

// Amounts and fluxes use a State's slots for mass, momentum, energy and field.
State Amounts(const State& s, double gamma) {
  State amounts = s;
  amounts[kP] = s[kP] / (gamma - 1);
  for (int i = 0; i < 3; ++i) {
    amounts[kVx + i] *= s[kRho];
    amounts[kP] += (amounts[kVx + i] * s[kVx + i] + s[kBx + i] * s[kBx + i]) / 2;
  }
  return amounts;
}

State FromAmounts(const State& amounts, double gamma) {
  State s = amounts;
  for (int i = 0; i < 3; ++i) {
    s[kVx + i] /= s[kRho];
    s[kP] -= (amounts[kVx + i] * s[kVx + i] + s[kBx + i] * s[kBx + i]) / 2;
  }
  s[kP] *= gamma - 1;
  return s;
}

double FieldSquared(const State& s) { return s[kBx] * s[kBx] + s[kBy] * s[kBy] + s[kBz] * s[kBz]; }

State Flux(const State& s, const State& amounts) {
  State flux;
  for (int i = 0; i < kVariables; ++i) flux[i] = amounts[i] * s[kVx];
  const double total_pressure = s[kP] + FieldSquared(s) / 2;
  flux[kVx] += total_pressure;
  flux[kP] += total_pressure * s[kVx];
  for (int i = 0; i < 3; ++i) {
    flux[kVx + i] -= s[kBx] * s[kBx + i];
    flux[kBx + i] -= s[kBx] * s[kVx + i];
    flux[kP] -= s[kBx] * s[kBx + i] * s[kVx + i];
  }
  return flux;
}

double FastSpeed(const State& s, double gamma) {
  const double sum = gamma * s[kP] + FieldSquared(s);
  const double discriminant = std::max(0.0, sum * sum - 4 * gamma * s[kP] * s[kBx] * s[kBx]);
  return std::sqrt((sum + std::sqrt(discriminant)) / (2 * s[kRho]));
}

State HllFlux(const State& left_amounts, const State& right_amounts, double gamma) {
  const State left = FromAmounts(left_amounts, gamma);
  const State right = FromAmounts(right_amounts, gamma);
  const double fast = std::max(FastSpeed(left, gamma), FastSpeed(right, gamma));
  const double low = std::min(0.0, std::min(left[kVx], right[kVx]) - fast);
  const double high = std::max(0.0, std::max(left[kVx], right[kVx]) + fast);
  const State left_flux = Flux(left, left_amounts);
  State flux = Flux(right, right_amounts);
  for (int i = 0; i < kVariables; ++i) {
    flux[i] =
        (high * left_flux[i] - low * flux[i] + low * high * (right_amounts[i] - left_amounts[i])) /
        (high - low);
  }
  return flux;
}

// Van Leer's limiter.
double HalfSlope(double back, double forward) {
  return back * forward > 0 ? back * forward / (back + forward) : 0;
}

// One step; `ratio` is its length over a cell's. The ends are joined, or else open.
void Step(double gamma, double ratio, bool periodic, std::vector<State>& cells) {
  const int count = static_cast<int>(cells.size());
  const auto wrap = [&](int i) {
    return periodic ? (i + count) % count : std::clamp(i, 0, count - 1);
  };
  std::vector<State> low_faces(count), high_faces(count);
  for (int c = 0; c < count; ++c) {
    const State &before = cells[wrap(c - 1)], &after = cells[wrap(c + 1)];
    State low = cells[c], high = cells[c];
    for (int i = 0; i < kVariables; ++i) {
      const double half = HalfSlope(cells[c][i] - before[i], after[i] - cells[c][i]);
      low[i] -= half;
      high[i] += half;
    }
    low_faces[c] = Amounts(low, gamma);
    high_faces[c] = Amounts(high, gamma);
    const State in = Flux(low, low_faces[c]), out = Flux(high, high_faces[c]);
    for (int i = 0; i < kVariables; ++i) {
      low_faces[c][i] += ratio / 2 * (in[i] - out[i]);
      high_faces[c][i] += ratio / 2 * (in[i] - out[i]);
    }
  }
  State in = HllFlux(high_faces[wrap(-1)], low_faces[0], gamma);
  for (int c = 0; c < count; ++c) {
    const State out = HllFlux(high_faces[c], low_faces[wrap(c + 1)], gamma);
    State amounts = Amounts(cells[c], gamma);
    for (int i = 0; i < kVariables; ++i) amounts[i] += ratio * (in[i] - out[i]);
    cells[c] = FromAmounts(amounts, gamma);
    in = out;
  }
}

// The cells span a length of 1.
void Advance(double gamma, double duration, bool periodic, std::vector<State>& cells) {
  constexpr double kCourantNumber = 0.8;
  for (double remaining = duration * cells.size(); remaining > 0;) {
    double fastest = 0;
    for (const State& cell : cells) fastest = std::max(fastest, SignalSpeed(cell, gamma));
    const double ratio = std::min(remaining, kCourantNumber / fastest);
    Step(gamma, ratio, periodic, cells);
    remaining -= ratio;
  }
}

State Mix(State a, const State& b, double share) {
  for (int i = 0; i < kVariables; ++i) a[i] += share * (b[i] - a[i]);
  return a;
}

State Interpolate(const std::vector<State>& cells, double x) {
  const double place = std::clamp<double>(x * cells.size() - 0.5, 0, cells.size() - 1.0);
  const size_t cell = std::min(static_cast<size_t>(place), cells.size() - 2);
  return Mix(cells[cell], cells[cell + 1], place - cell);
}

}  // namespace

double SignalSpeed(const State& state, double gamma) {
  return std::abs(state[kVx]) + FastSpeed(state, gamma);
}

Solution SimulatePeriodic(const std::function<State(double x)>& initial, double gamma,
                          double duration, int cells) {
  constexpr int kFrames = 512;
  std::vector<std::vector<State>> frames(1, std::vector<State>(cells));
  for (int c = 0; c < cells; ++c) frames[0][c] = initial((c + 0.5) / cells);
  for (int frame = 0; frame < kFrames; ++frame) {
    frames.push_back(frames.back());
    Advance(gamma, duration / kFrames, true, frames.back());
  }
  return [frames = std::move(frames), duration](double t, double x) {
    const double place = t / duration * kFrames;
    const int frame = std::min(static_cast<int>(place), kFrames - 1);
    return Mix(Interpolate(frames[frame], x), Interpolate(frames[frame + 1], x), place - frame);
  };
}

Solution SimulateRiemann(const State& left, const State& right, double gamma, int cells) {
  // The flow depends on x/t alone, so one late frame gives all times, and more sharply.
  const double duration = 0.4 / std::max(SignalSpeed(left, gamma), SignalSpeed(right, gamma));
  std::vector<State> frame(cells, right);
  std::fill_n(frame.begin(), cells / 2, left);
  Advance(gamma, duration, false, frame);
  return [frame = std::move(frame), duration](double t, double x) {
    return Interpolate(frame, 0.5 + x / t * duration);
  };
}

}  // namespace transect::bench
