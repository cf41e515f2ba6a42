// transect-worker: trains the jobs that it leases from a transectd, which normally starts it.

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/flags/usage.h"
#include "absl/flags/usage_config.h"
#include "absl/strings/str_cat.h"
#include "core/version.h"
#include "server/log.h"
#include "server/worker/cores.h"
#include "server/worker/worker.h"

ABSL_FLAG(std::string, server, "", "The server's private socket, as unix:PATH");
ABSL_FLAG(std::string, name, "", "A name for the server's log (default: the process id)");
ABSL_FLAG(int, threads, 0, "Threads to train on (default: one for each available core)");
ABSL_FLAG(int, parent, 0, "Die with this process, which is the one that started the worker");

int main(int argc, char** argv) {
  absl::SetProgramUsageMessage("Trains the jobs that it leases from a transectd.");
  absl::FlagsUsageConfig usage;
  usage.version_string = [] { return absl::StrCat("transect-worker ", transect::Version(), "\n"); };
  absl::SetFlagsUsageConfig(usage);
  absl::ParseCommandLine(argc, argv);

  if (const int parent = absl::GetFlag(FLAGS_parent); parent != 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) return EXIT_FAILURE;  // It died before the line above.
  }
  transect::WorkerOptions options{.server_address = absl::GetFlag(FLAGS_server),
                                  .name = absl::GetFlag(FLAGS_name),
                                  .threads = absl::GetFlag(FLAGS_threads)};
  if (options.server_address.empty()) {
    transect::LogError("give the server's private socket, as --server=unix:PATH");
    return EXIT_FAILURE;
  }
  if (options.name.empty()) options.name = absl::StrCat(getpid());
  if (options.threads <= 0) options.threads = transect::AvailableCores();

  const absl::Status end = transect::TrainJobs(options);
  transect::LogError(absl::StrCat("worker ", options.name, ": ", end.message()));
  return EXIT_FAILURE;
}
