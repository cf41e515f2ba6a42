#include "server/server.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <memory>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "core/version.h"
#include "server/log.h"
#include "server/paths.h"
#include "server/rpc/address.h"
#include "server/rpc/backend.h"
#include "server/rpc/listener.h"
#include "server/store/folder_lock.h"
#include "server/worker/cores.h"

namespace transect {
namespace {

constexpr std::int64_t kModelCacheBytes = 256 << 20;
constexpr std::chrono::seconds kLinger(3);
constexpr timespec kIdleCheckInterval{.tv_nsec = 500'000'000};

// Returns the signals that stop the server, which every thread will have blocked.
sigset_t PrepareProcess() {
  umask(S_IRWXG | S_IRWXO);  // The database and the sockets are the user's alone.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);  // If the parent ignored it, workers could not be waited for.
  sigset_t stop;
  sigemptyset(&stop);
  sigaddset(&stop, SIGINT);
  sigaddset(&stop, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop, nullptr);
  return stop;
}

void LogTransition(const JobRecord& job) {
  const std::string subject = absl::StrCat("job ", job.id, ": ");
  switch (job.state) {
    case JobState::kQueued:
      LogInfo(absl::StrCat(subject, job.attempts == 0 ? "queued" : "queued again", ", with name ",
                           QuoteForLog(job.submission.name), " and ", job.submission.samples,
                           " samples"));
      break;
    case JobState::kRunning:
      LogInfo(absl::StrCat(subject, "running, attempt ", job.attempts));
      break;
    case JobState::kSucceeded:
      LogInfo(
          absl::StrFormat("%ssucceeded in %.3f s", subject,
                          std::chrono::duration<double>(job.end_time - job.start_time).count()));
      break;
    case JobState::kFailed:
      LogWarning(absl::StrCat(subject, "failed: ", QuoteForLog(job.error)));
      break;
  }
}

// Null if there is to be none.
absl::StatusOr<std::unique_ptr<MetricsEndpoint>> StartMetrics(const ServerOptions& options,
                                                              const Backend& backend) {
  if (options.on_demand || options.metrics_listen == "off") return nullptr;
  ASSIGN_OR_RETURN(Address address,
                   ParseTcpAddress(options.metrics_listen.value_or(kDefaultMetricsAddress)));
  auto endpoint = MetricsEndpoint::Start(address.ToString(), backend.metrics, [backend] {
    const JobQueue::Counts jobs = backend.queue.counts();
    return Metrics::Levels{.queued_jobs = jobs.queued,
                           .busy_workers = jobs.running,
                           .local_workers = backend.pool.size(),
                           .cache_bytes = backend.models.bytes(),
                           .store_bytes = backend.store.BytesOnDisk()};
  });
  if (endpoint.ok()) {
    address.port = (*endpoint)->port();
    LogInfo(absl::StrCat("metrics at http://", address.ToString(), "/metrics"));
  } else if (!options.metrics_listen) {
    // Another user's server may have the default port, and nobody asked for it.
    LogWarning(endpoint.status().message());
    return nullptr;
  }
  return endpoint;
}

void AwaitStop(const sigset_t& stop_signals, bool on_demand, const Backend& backend) {
  const auto has_jobs = [&] {
    const JobQueue::Counts jobs = backend.queue.counts();
    return jobs.queued + jobs.running > 0;
  };
  while (sigtimedwait(&stop_signals, nullptr, on_demand ? &kIdleCheckInterval : nullptr) < 0) {
    if (on_demand && backend.gate.CloseIfIdle(kLinger, has_jobs)) return;
  }
}

absl::Status Serve(const ServerOptions& options, const sigset_t& stop_signals,
                   const Address& private_address, const std::optional<Address>& extra_address,
                   const Backend& backend) {
  ASSIGN_OR_RETURN(const auto metrics_endpoint, StartMetrics(options, backend));
  std::unique_ptr<Listener> private_listener;
  std::unique_ptr<Listener> extra_listener;
  // Runs before the listeners stop, which waits for their calls.
  const absl::Cleanup end_calls = [&] {
    backend.queue.Close();
    backend.pool.Stop();
  };
  ASSIGN_OR_RETURN(private_listener,
                   Listener::Start(private_address, Listener::Audience::kUsersAndWorkers, backend));
  LogInfo(absl::StrCat("listening on ", private_address.ToString()));
  if (std::error_code absent;
      extra_address &&
      !std::filesystem::equivalent(extra_address->socket, private_address.socket, absent)) {
    ASSIGN_OR_RETURN(extra_listener,
                     Listener::Start(*extra_address, Listener::Audience::kUsers, backend));
    LogInfo(absl::StrCat("listening on ", extra_listener->address().ToString()));
    if (extra_address->socket.empty()) {
      LogWarning("every user of this machine can reach that port, and read or submit jobs");
    }
  }
  backend.pool.Start();
  LogInfo("ready");
  AwaitStop(stop_signals, options.on_demand, backend);
  LogInfo("stopping");
  return absl::OkStatus();
}

}  // namespace

absl::Status RunServer(const ServerOptions& options) {
  const sigset_t stop_signals = PrepareProcess();
  std::optional<Address> extra_address;
  if (options.listen) {
    ASSIGN_OR_RETURN(extra_address, ParseApiAddress(*options.listen));
  }
  std::filesystem::path folder = options.data_dir;
  if (folder.empty()) {
    ASSIGN_OR_RETURN(folder, DefaultDataDir());
  }
  Address private_address;
  ASSIGN_OR_RETURN(private_address.socket, PrivateSocketPath(folder));
  folder = std::filesystem::canonical(folder);

  // Released last, so that the next server finds the socket free and the database closed.
  ASSIGN_OR_RETURN(const auto lock, FolderLock::Acquire(folder));
  LogInfo(absl::StrCat("transectd ", Version(), " on ", folder.string()));
  ASSIGN_OR_RETURN(const auto store, Store::Open(folder, JournalFor(folder)));
  Metrics metrics;
  const auto observe = [&](const JobRecord& job) {
    LogTransition(job);
    metrics.RecordTransition(job);
  };
  ASSIGN_OR_RETURN(const auto queue, JobQueue::Open(*store, observe));
  const int share = std::max(1, AvailableCores() / std::max(1, options.workers));
  WorkerPool pool(*queue, {.program = SiblingProgram("transect-worker"),
                           .server_address = private_address.ToString(),
                           .workers = options.workers,
                           .threads = options.threads > 0 ? options.threads : share});
  ModelCache models(kModelCacheBytes);
  CallGate gate;
  return Serve(options, stop_signals, private_address, extra_address,
               {*store, *queue, pool, models, gate, metrics});
}

}  // namespace transect
