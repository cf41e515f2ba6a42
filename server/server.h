#ifndef TRANSECT_SERVER_SERVER_H_
#define TRANSECT_SERVER_SERVER_H_

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/status.h"

namespace transect {

inline constexpr const char* kDefaultMetricsAddress = "127.0.0.1:9464";

struct ServerOptions {
  std::filesystem::path data_dir;  // Default: DefaultDataDir().
  // Served besides the data folder's private socket.
  std::optional<std::string> listen;
  // An address or "off". Unset means kDefaultMetricsAddress, if that is free.
  std::optional<std::string> metrics_listen;
  int workers = 1;
  int threads = 0;  // Of each worker. Default: an equal share of the available cores.
  // As started by the CLI: no metrics, and it leaves when it has no client and no job.
  bool on_demand = false;
};

// Serves until SIGTERM or SIGINT. Gives AlreadyExists if another server holds the data folder.
// Call it before any other thread exists, since it sets the process's signal mask and umask.
absl::Status RunServer(const ServerOptions& options);

}  // namespace transect

#endif  // TRANSECT_SERVER_SERVER_H_
