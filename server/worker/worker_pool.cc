#include "server/worker/worker_pool.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "server/log.h"

namespace transect {
namespace {

constexpr std::chrono::seconds kRestartDelay(5);

absl::StatusOr<pid_t> Spawn(std::vector<std::string> arguments) {
  std::vector<char*> argv(arguments.size() + 1, nullptr);
  std::ranges::transform(arguments, argv.begin(), [](std::string& text) { return text.data(); });

  // The worker gets no blocked signals, and a process group of its own, so that Ctrl-C reaches the
  // server alone and costs no job an attempt.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  pid_t pid = 0;
  const int error = posix_spawn(&pid, argv[0], nullptr, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) return absl::ErrnoToStatus(error, absl::StrCat("cannot start ", arguments[0]));
  return pid;
}

// Leaves the process unreaped, so that its id is not reused while Stop may still signal it.
std::string AwaitEnd(pid_t pid) {
  siginfo_t end{};
  TEMP_FAILURE_RETRY(waitid(P_PID, pid, &end, WEXITED | WNOWAIT));
  if (end.si_code == CLD_EXITED) {
    return absl::StrCat("the worker exited with code ", end.si_status, " (see the server's log)");
  }
  return absl::StrCat("the worker died of signal ", end.si_status, " (", strsignal(end.si_status),
                      ")", end.si_status == SIGKILL ? ", as when memory runs out" : "");
}

}  // namespace

void WorkerPool::Start() {
  for (int slot = 0; slot < options_.workers; ++slot) {
    supervisors_.emplace_back(&WorkerPool::Supervise, this, slot);
  }
}

void WorkerPool::Stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    for (const auto& [name, worker] : workers_) kill(worker.pid, SIGKILL);
  }
  stop_requested_.notify_all();
  for (std::thread& supervisor : supervisors_) supervisor.join();
  supervisors_.clear();
}

std::shared_future<std::string> WorkerPool::NoteLease(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto found = workers_.find(name);
  if (found == workers_.end()) return {};
  found->second.has_leased = true;
  return found->second.fate;
}

int WorkerPool::size() const {
  const std::lock_guard lock(mutex_);
  return static_cast<int>(workers_.size());
}

void WorkerPool::Supervise(int slot) {
  while (queue_.AwaitBacklog(slot)) {
    if (const std::optional<std::string> reason = RunWorker()) HandleFailedStart(*reason);
  }
}

std::optional<std::string> WorkerPool::RunWorker() {
  std::unique_lock lock(mutex_);
  if (stopping_) return std::nullopt;
  const std::string name = absl::StrCat("local-", ++started_);
  const absl::StatusOr<pid_t> pid =
      Spawn({options_.program, absl::StrCat("--server=", options_.server_address),
             absl::StrCat("--name=", name), absl::StrCat("--threads=", options_.threads),
             absl::StrCat("--parent=", getpid())});
  if (!pid.ok()) return std::string(pid.status().message());
  std::promise<std::string> fate;
  workers_[name] = {.pid = *pid, .fate = fate.get_future()};
  lock.unlock();

  LogInfo(absl::StrCat("worker ", name, ": started as process ", *pid));
  const std::string end = AwaitEnd(*pid);
  fate.set_value(end);

  lock.lock();
  const bool has_leased = workers_.extract(name).mapped().has_leased;
  waitpid(*pid, nullptr, 0);
  if (stopping_) return std::nullopt;
  if (!has_leased) return absl::StrCat(options_.program.string(), " did not start: ", end);
  LogWarning(absl::StrCat("worker ", name, ": ", end));
  return std::nullopt;
}

void WorkerPool::HandleFailedStart(const std::string& reason) {
  LogWarning(reason);
  std::unique_lock lock(mutex_);
  if (std::ranges::any_of(workers_, [](const auto& entry) { return entry.second.has_leased; })) {
    // The others will get to the jobs.
    stop_requested_.wait_for(lock, kRestartDelay, [&] { return stopping_; });
    return;
  }
  lock.unlock();
  // The job that this worker would have taken pays for the attempt, so that it cannot wait for
  // ever.
  if (const std::optional<Lease> lease = queue_.TryLease()) {
    queue_.Abandon(*lease, reason).IgnoreError();  // The job shows any error.
  }
}

}  // namespace transect
