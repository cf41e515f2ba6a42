#include "server/worker/progress_relay.h"

#include <chrono>
#include <utility>

namespace transect {
namespace {

constexpr std::chrono::milliseconds kBatchInterval(100);

}  // namespace

ProgressRelay::~ProgressRelay() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  posted_.notify_one();
  closed_.notify_one();
  thread_.join();
}

bool ProgressRelay::Post(const TrainProgress& progress) {
  const std::lock_guard lock(mutex_);
  pending_.push_back(progress);
  posted_.notify_one();
  return !refused_;
}

void ProgressRelay::Run() {
  std::unique_lock lock(mutex_);
  while (!refused_) {
    posted_.wait(lock, [&] { return closing_ || !pending_.empty(); });
    if (pending_.empty()) return;
    const std::vector<TrainProgress> batch = std::exchange(pending_, {});
    lock.unlock();
    const bool sent = send_(batch);
    lock.lock();
    refused_ = !sent;
    closed_.wait_for(lock, kBatchInterval, [&] { return closing_; });
  }
}

}  // namespace transect
