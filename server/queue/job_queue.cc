#include "server/queue/job_queue.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace transect {
namespace {

// How long a vanished worker may keep a thread waiting on its behalf.
constexpr std::chrono::seconds kLivenessInterval(2);

void ReturnToQueue(JobRecord& job) {
  job.state = JobState::kQueued;
  job.start_time = {};
  job.progress = {};
}

void MarkFailed(JobRecord& job, std::string reason) {
  job.state = JobState::kFailed;
  job.end_time = WallNow();
  job.error = std::move(reason);
  job.model_info.clear();
}

bool Differ(const JobRecord& a, const JobRecord& b) {
  return a.state != b.state || a.attempts != b.attempts || a.progress.step != b.progress.step;
}

}  // namespace

absl::Status ServerStoppingError() { return absl::UnavailableError("the server is stopping"); }

absl::StatusOr<std::unique_ptr<JobQueue>> JobQueue::Open(Store& store, Observer observer) {
  std::unique_ptr<JobQueue> queue(new JobQueue(store, std::move(observer)));
  ASSIGN_OR_RETURN(std::vector<JobRecord> jobs, store.UnfinishedJobs());
  const std::lock_guard transition(queue->transition_mutex_);
  for (JobRecord& job : jobs) {
    if (job.state == JobState::kRunning) {
      ReturnToQueue(job);
      queue->Record(std::move(job), {}, {}).IgnoreError();  // The job shows the error.
    } else {
      queue->Publish(job, /*stored=*/true);
    }
  }
  return queue;
}

absl::StatusOr<JobRecord> JobQueue::Submit(const Submission& submission, Upload& upload) {
  const std::lock_guard transition(transition_mutex_);
  if (const std::lock_guard lock(mutex_); closed_) return ServerStoppingError();
  ASSIGN_OR_RETURN(std::optional<JobRecord> earlier, store_.FindRequest(submission.request_id));
  if (earlier) return Refresh(*std::move(earlier));
  ASSIGN_OR_RETURN(JobRecord job, store_.AddJob(submission, upload));
  Publish(job, /*stored=*/true);
  return job;
}

JobRecord JobQueue::Refresh(JobRecord stored) const {
  const std::lock_guard lock(mutex_);
  if (const auto entry = FindEntry(stored); entry && !stored.ended()) return entry->job;
  return stored;
}

absl::StatusOr<std::vector<LossReport>> JobQueue::Losses(const JobRecord& job) const {
  if (const std::lock_guard lock(mutex_); const auto entry = FindEntry(job)) return entry->losses;
  return store_.ReadLosses(job);
}

absl::StatusOr<JobRecord> JobQueue::AwaitChange(const JobRecord& seen,
                                                std::chrono::milliseconds timeout) {
  if (std::unique_lock lock(mutex_); const auto entry = FindEntry(seen)) {
    entry->changed.wait_for(lock, timeout, [&] { return closed_ || Differ(entry->job, seen); });
    if (closed_) return ServerStoppingError();
    return entry->job;
  }
  // The job has ended, or its submission is about to be published. The lock waits for the latter.
  const std::lock_guard transition(transition_mutex_);
  return store_.FindJob(seen.id);
}

absl::StatusOr<Lease> JobQueue::AwaitLease(absl::FunctionRef<bool()> worker_gone) {
  while (!worker_gone()) {
    if (std::optional<Lease> lease = TryLease()) return *std::move(lease);
    std::unique_lock lock(mutex_);
    job_queued_.wait_for(lock, kLivenessInterval, [&] { return closed_ || !queued_.empty(); });
    if (closed_) return ServerStoppingError();
  }
  return absl::CancelledError("the worker has gone");
}

std::optional<Lease> JobQueue::TryLease() {
  const std::lock_guard transition(transition_mutex_);
  JobRecord job;
  {
    const std::lock_guard lock(mutex_);
    if (closed_ || queued_.empty()) return std::nullopt;
    job = entries_.at(*queued_.begin())->job;
  }
  job.state = JobState::kRunning;
  job.start_time = WallNow();
  ++job.attempts;
  if (!Record(job, {}, {}).ok()) return std::nullopt;
  return Lease{std::move(job)};
}

absl::Status JobQueue::Report(const Lease& lease, const LossReport& report) {
  const std::lock_guard lock(mutex_);
  ASSIGN_OR_RETURN(const std::shared_ptr<Entry> entry, FindLeased(lease));
  entry->job.progress = report;
  entry->losses.push_back(report);
  entry->changed.notify_all();
  return absl::OkStatus();
}

absl::Status JobQueue::Succeed(const Lease& lease, std::string_view model, std::string model_info) {
  const auto succeed = [&](JobRecord& job) {
    job.state = JobState::kSucceeded;
    job.end_time = WallNow();
    job.model_info = std::move(model_info);
  };
  return EndAttempt(lease, succeed, model);
}

absl::Status JobQueue::Fail(const Lease& lease, std::string reason) {
  return EndAttempt(lease, [&](JobRecord& job) { MarkFailed(job, std::move(reason)); });
}

absl::Status JobQueue::Abandon(const Lease& lease, std::string_view reason) {
  return EndAttempt(lease, [&](JobRecord& job) {
    if (++job.lost_attempts < kMaxLostAttempts) {
      ReturnToQueue(job);
    } else {
      MarkFailed(job, absl::StrCat("gave up after ", kMaxLostAttempts, " attempts: ", reason));
    }
  });
}

bool JobQueue::AwaitBacklog(int workers) {
  std::unique_lock lock(mutex_);
  job_queued_.wait(lock, [&] {
    return closed_ || (!queued_.empty() && std::ssize(queued_) + std::ssize(running_) > workers);
  });
  return !closed_;
}

JobQueue::Counts JobQueue::counts() const {
  const std::lock_guard lock(mutex_);
  return {.queued = static_cast<int>(queued_.size()), .running = static_cast<int>(running_.size())};
}

void JobQueue::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  job_queued_.notify_all();
  for (const auto& [number, entry] : entries_) entry->changed.notify_all();
}

std::shared_ptr<JobQueue::Entry> JobQueue::FindEntry(const JobRecord& job) const {
  const auto found = entries_.find(job.number);
  return found == entries_.end() ? nullptr : found->second;
}

absl::StatusOr<std::shared_ptr<JobQueue::Entry>> JobQueue::FindLeased(const Lease& lease) const {
  if (closed_) return ServerStoppingError();
  std::shared_ptr<Entry> entry = FindEntry(lease.job);
  if (entry == nullptr || entry->job.state != JobState::kRunning ||
      entry->job.attempts != lease.job.attempts) {
    return absl::AbortedError(absl::StrCat("the lease on job ", lease.job.id, " has ended"));
  }
  return entry;
}

absl::Status JobQueue::EndAttempt(const Lease& lease, absl::FunctionRef<void(JobRecord&)> change,
                                  std::string_view model) {
  const std::lock_guard transition(transition_mutex_);
  std::unique_lock lock(mutex_);
  ASSIGN_OR_RETURN(const std::shared_ptr<Entry> entry, FindLeased(lease));
  JobRecord job = entry->job;
  std::vector<LossReport> losses = entry->losses;
  lock.unlock();
  change(job);
  if (!job.ended()) losses.clear();  // The next attempt starts over.
  return Record(std::move(job), losses, model);
}

absl::Status JobQueue::Record(JobRecord job, std::span<const LossReport> losses,
                              std::string_view model) {
  absl::Status status = store_.UpdateJob(job, losses, model);
  if (!status.ok()) {
    MarkFailed(job, absl::StrCat("the server cannot write its store (", status.message(),
                                 "); the job will run again when the server restarts"));
  }
  Publish(job, /*stored=*/status.ok());
  return status;
}

void JobQueue::Publish(const JobRecord& job, bool stored) {
  // First, so that whoever sees the change also finds it in the log and the metrics.
  observer_(job);
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Entry>& entry = entries_[job.number];
  if (entry == nullptr) entry = std::make_shared<Entry>();
  entry->job = job;
  entry->changed.notify_all();
  queued_.erase(job.number);
  running_.erase(job.number);
  if (job.state == JobState::kQueued) {
    entry->losses.clear();
    queued_.insert(job.number);
    job_queued_.notify_all();
  } else if (job.state == JobState::kRunning) {
    running_.insert(job.number);
  } else if (stored) {
    entries_.erase(job.number);
  }
}

}  // namespace transect
