#ifndef TRANSECT_BENCH_TIMING_H_
#define TRANSECT_BENCH_TIMING_H_

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace transect::bench {

template <typename Work>
double Seconds(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Each piece of work returns how much it did. They take turns for `seconds`, so that a change in
// the machine's speed falls on all alike. Returns each one's median amount a second.
inline std::vector<double> Rates(const std::vector<std::function<double()>>& works,
                                 double seconds = 1) {
  std::vector<std::vector<double>> samples(works.size());
  for (double spent = 0; spent < seconds;) {
    for (size_t i = 0; i < works.size(); ++i) {
      double amount = 0;
      const double elapsed = Seconds([&] { amount = works[i](); });
      samples[i].push_back(amount / elapsed);
      spent += elapsed;
    }
  }
  std::vector<double> rates(works.size());
  std::ranges::transform(samples, rates.begin(), Median);
  return rates;
}

}  // namespace transect::bench

#endif  // TRANSECT_BENCH_TIMING_H_
