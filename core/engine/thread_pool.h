#ifndef TRANSECT_CORE_ENGINE_THREAD_POOL_H_
#define TRANSECT_CORE_ENGINE_THREAD_POOL_H_

#include <atomic>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

namespace transect {

// Shares short tasks among threads, the caller's included. A training step lasts about as long as
// the kernel takes to wake a thread, so idle threads spin for a moment before they sleep.
// One caller at a time.
class ThreadPool {
 public:
  using Task = std::function<void(int index, int thread)>;

  explicit ThreadPool(int threads);
  ~ThreadPool();

  // Calls `task` for each index below `count`, with denormals flushed, and returns when all are
  // done. `thread` counts from 0; which thread gets an index is left to chance. If tasks throw, as
  // LibTorch does, one of the exceptions is thrown again here.
  void ForEach(int count, const Task& task);

 private:
  static constexpr int kStop = -1;

  void Help(int thread);
  void Drain(int thread);

  const Task* task_ = nullptr;  // Written only while no task is unfinished, as is `count_`.
  int count_ = 0;
  std::atomic_flag failed_;
  std::exception_ptr failure_;  // Written by the task that sets `failed_`.
  alignas(64) std::atomic<int> unclaimed_ = 0;
  alignas(64) std::atomic<int> unfinished_ = 0;
  std::vector<std::jthread> helpers_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_ENGINE_THREAD_POOL_H_
