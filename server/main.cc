// transectd: Transect's server. See docs/server.md.

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <exception>

#include "absl/strings/str_cat.h"
#include "core/version.h"
#include "server/log.h"
#include "server/paths.h"
#include "server/server.h"

namespace transect {
namespace {

constexpr int kExitUsage = 2;
constexpr int kMaxCount = 1024;

int Main(int argc, char** argv) {
  ServerOptions options;
  CLI::App app("Transect's server: it queues, trains, stores and evaluates reconstructions.");
  app.set_version_flag("--version", absl::StrCat("transectd ", Version()));
  app.add_option("--data-dir", options.data_dir,
                 "The data folder (default: $TRANSECT_HOME, else $XDG_DATA_HOME/transect)")
      ->type_name("DIR");
  app.add_option("--listen", options.listen,
                 "unix:PATH or a loopback HOST:PORT, besides the data folder's private socket")
      ->type_name("ADDRESS");
  CLI::Option* const metrics =
      app.add_option("--metrics-listen", options.metrics_listen,
                     absl::StrCat("HOST:PORT for Prometheus, or off (default: ",
                                  kDefaultMetricsAddress, ")"))
          ->type_name("ADDRESS");
  app.add_option("--workers", options.workers, "Jobs to train at once (default: 1)")
      ->check(CLI::Range(0, kMaxCount));
  app.add_option("--threads", options.threads,
                 "Threads of each worker (default: an equal share of the cores)")
      ->check(CLI::Range(1, kMaxCount));
  app.add_flag("--private", options.on_demand,
               "As `transect` starts it: no metrics, and it leaves when idle")
      ->excludes(metrics);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : kExitUsage;
  }

  const absl::Status status = RunServer(options);
  if (status.ok()) return EXIT_SUCCESS;
  LogError(status.message());
  return absl::IsAlreadyExists(status) ? kExitFolderLocked : EXIT_FAILURE;
}

}  // namespace
}  // namespace transect

int main(int argc, char** argv) {
  try {
    return transect::Main(argc, argv);
  } catch (const std::exception& error) {
    transect::LogError(error.what());
    return EXIT_FAILURE;
  }
}
