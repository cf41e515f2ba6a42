#include "core/engine/thread_pool.h"

#include <chrono>
#include <utility>

#include "core/engine/flush_denormals.h"
#include "hwy/cache_control.h"

namespace transect {
namespace {

// Returns the first value of `counter` that satisfies `done`.
template <typename Predicate>
int Await(const std::atomic<int>& counter, Predicate done) {
  constexpr auto kSpinTime = std::chrono::microseconds(300);
  const auto spin_until = std::chrono::steady_clock::now() + kSpinTime;
  for (;;) {
    const int value = counter.load();
    if (done(value)) return value;
    if (std::chrono::steady_clock::now() < spin_until) {
      hwy::Pause();
    } else {
      counter.wait(value);
    }
  }
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
  for (int thread = 1; thread < threads; ++thread) {
    helpers_.emplace_back([this, thread] { Help(thread); });
  }
}

ThreadPool::~ThreadPool() {
  unclaimed_ = kStop;
  unclaimed_.notify_all();
}

void ThreadPool::ForEach(int count, const Task& task) {
  const FlushDenormals flush;
  task_ = &task;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  unclaimed_.notify_all();
  Drain(0);
  Await(unfinished_, [](int value) { return value == 0; });
  failed_.clear();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::Help(int thread) {
  const FlushDenormals flush;
  while (Await(unclaimed_, [](int value) { return value != 0; }) != kStop) Drain(thread);
}

void ThreadPool::Drain(int thread) {
  for (int left = unclaimed_; left > 0;) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    try {
      (*task_)(count_ - left, thread);
    } catch (...) {
      if (!failed_.test_and_set()) failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) unfinished_.notify_one();
    left = unclaimed_;
  }
}

}  // namespace transect
