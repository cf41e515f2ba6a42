#ifndef TRANSECT_SERVER_QUEUE_JOB_QUEUE_H_
#define TRANSECT_SERVER_QUEUE_JOB_QUEUE_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/store/job_record.h"
#include "server/store/store.h"

namespace transect {

// A worker's right to run one attempt of a job. Once that attempt is over, for whatever reason, the
// lease is stale: every use of it gives Aborted, and changes nothing.
struct Lease {
  JobRecord job;  // As it was when granted.
};

// The status of a call that the server's shutdown refuses or cuts short.
absl::Status ServerStoppingError();

// Moves jobs through their states (see JobState), oldest first. A change of state is on disk before
// anyone sees it. Progress stays in memory until the job ends, so a report costs no disk write.
//
// If the store cannot record a change, as on a full disk, the job is shown as failed with that
// reason until the next start, which queues it again. Thread-safe.
class JobQueue {
 public:
  // A job fails when it has lost this many workers.
  static constexpr int kMaxLostAttempts = 3;

  struct Counts {
    int queued = 0;
    int running = 0;
  };

  // Told of each change of state, in order. It must not change the queue.
  using Observer = std::function<void(const JobRecord&)>;

  // Queues again the jobs that were running when the last server stopped.
  static absl::StatusOr<std::unique_ptr<JobQueue>> Open(Store& store, Observer observer);

  // For clients.

  // Returns the earlier job if there is one with this request id.
  absl::StatusOr<JobRecord> Submit(const Submission& submission, Upload& upload);
  // Adds what only the queue knows to a job that was read from the store.
  JobRecord Refresh(JobRecord stored) const;
  absl::StatusOr<std::vector<LossReport>> Losses(const JobRecord& job) const;
  // Returns the job as soon as it differs from `seen`, or when the timeout passes.
  absl::StatusOr<JobRecord> AwaitChange(const JobRecord& seen, std::chrono::milliseconds timeout);

  // For workers.

  // Waits for a job, and is woken by its submission. `worker_gone` is asked before a job is
  // granted, and now and then meanwhile; it ends the wait with Cancelled.
  absl::StatusOr<Lease> AwaitLease(absl::FunctionRef<bool()> worker_gone);
  std::optional<Lease> TryLease();
  absl::Status Report(const Lease& lease, const LossReport& report);
  absl::Status Succeed(const Lease& lease, std::string_view model, std::string model_info);
  // For an error that another attempt would only repeat.
  absl::Status Fail(const Lease& lease, std::string reason);
  // For a worker that was lost: the job takes its old place in the queue, or fails with `reason`.
  absl::Status Abandon(const Lease& lease, std::string_view reason);

  // For whatever starts workers.

  // Waits until a job is queued and there is work for more than `workers`. False once closed.
  bool AwaitBacklog(int workers);
  Counts counts() const;

  // Ends every wait and refuses every change, so that stopping the server costs no job an attempt.
  void Close();

 private:
  struct Entry {
    JobRecord job;
    std::vector<LossReport> losses;  // Of the attempt in progress.
    std::condition_variable changed;
  };

  JobQueue(Store& store, Observer observer) : store_(store), observer_(std::move(observer)) {}

  // These need mutex_.
  std::shared_ptr<Entry> FindEntry(const JobRecord& job) const;
  absl::StatusOr<std::shared_ptr<Entry>> FindLeased(const Lease& lease) const;

  // Ends the attempt with the change that `change` makes to its job.
  absl::Status EndAttempt(const Lease& lease, absl::FunctionRef<void(JobRecord&)> change,
                          std::string_view model = {});

  // These need transition_mutex_, and take mutex_.
  absl::Status Record(JobRecord job, std::span<const LossReport> losses, std::string_view model);
  void Publish(const JobRecord& job, bool stored);

  Store& store_;
  const Observer observer_;

  // Held across a change of state, with its disk write. Taken before mutex_.
  std::mutex transition_mutex_;

  // Guards all that follows, and each Entry. Never held across a disk write.
  mutable std::mutex mutex_;
  std::map<std::int64_t, std::shared_ptr<Entry>> entries_;  // Jobs whose end is not in the store.
  std::set<std::int64_t> queued_;
  std::set<std::int64_t> running_;
  std::condition_variable job_queued_;
  bool closed_ = false;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_QUEUE_JOB_QUEUE_H_
