#ifndef TRANSECT_SERVER_WORKER_WORKER_POOL_H_
#define TRANSECT_SERVER_WORKER_WORKER_POOL_H_

#include <sys/types.h>

#include <condition_variable>
#include <filesystem>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/queue/job_queue.h"

namespace transect {

// The worker processes on the server's machine. One starts when a job needs it, stays for later
// jobs, is replaced if it dies, and dies with the server. If no worker can be started, the jobs in
// the queue fail with the reason. Thread-safe.
class WorkerPool {
 public:
  struct Options {
    std::filesystem::path program;
    std::string server_address;
    int workers = 1;
    int threads = 1;  // Of each worker.
  };

  WorkerPool(JobQueue& queue, Options options) : queue_(queue), options_(std::move(options)) {}
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() { Stop(); }

  // Call once the server is listening.
  void Start();
  // Kills the workers. Close the queue first.
  void Stop();

  // Notes that a worker has leased a job, and so started properly. The future says how its process
  // ended; it is not valid for a worker that this pool did not start.
  std::shared_future<std::string> NoteLease(const std::string& name);

  int size() const;

 private:
  struct Worker {
    pid_t pid = 0;
    bool has_leased = false;
    std::shared_future<std::string> fate;
  };

  // Keeps a worker running while there is work for more than `slot` of them.
  void Supervise(int slot);
  // Runs a worker to its end. If it never leased a job, returns why.
  std::optional<std::string> RunWorker();
  void HandleFailedStart(const std::string& reason);

  JobQueue& queue_;
  const Options options_;
  std::vector<std::thread> supervisors_;

  mutable std::mutex mutex_;               // Guards the rest.
  std::map<std::string, Worker> workers_;  // By name, until reaped.
  int started_ = 0;
  bool stopping_ = false;
  std::condition_variable stop_requested_;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_WORKER_WORKER_POOL_H_
