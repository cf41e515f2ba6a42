#ifndef TRANSECT_SERVER_WORKER_PROGRESS_RELAY_H_
#define TRANSECT_SERVER_WORKER_PROGRESS_RELAY_H_

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/train/trainer.h"

namespace transect {

// Passes training's reports on from a thread of its own, so that training never waits for the
// server. They go in batches, at most ten a second, since each wakes the server and its watchers,
// which may share training's cores.
class ProgressRelay {
 public:
  // Returns false if the server no longer wants the job.
  using Send = std::function<bool(const std::vector<TrainProgress>&)>;

  explicit ProgressRelay(Send send) : send_(std::move(send)), thread_(&ProgressRelay::Run, this) {}
  ProgressRelay(const ProgressRelay&) = delete;
  ProgressRelay& operator=(const ProgressRelay&) = delete;
  // Sends what is left.
  ~ProgressRelay();

  // Returns false once a send has.
  bool Post(const TrainProgress& progress);

 private:
  void Run();

  const Send send_;
  std::mutex mutex_;  // Guards the next three.
  std::vector<TrainProgress> pending_;
  bool closing_ = false;
  bool refused_ = false;
  std::condition_variable posted_;
  std::condition_variable closed_;  // Apart, so that a report does not wake the resting thread.
  std::thread thread_;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_WORKER_PROGRESS_RELAY_H_
