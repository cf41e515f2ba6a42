#ifndef TRANSECT_CLIENT_CLI_COMMANDS_H_
#define TRANSECT_CLIENT_CLI_COMMANDS_H_

// The commands of `transect`. main.cc fills in a command's options and turns its status into a
// message and an exit code. An empty `server` means the user's private one.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace transect {

struct SubmitOptions {
  std::vector<std::string> inputs;
  std::string window;
  std::string physics;
  std::string preset;
  std::vector<std::string> assignments;  // KEY=VALUE
  bool no_wait = false;
};
absl::Status Submit(const std::string& server, const SubmitOptions& options);

absl::Status Wait(const std::string& server, const std::string& job);

struct ListOptions {
  std::int64_t limit = 50;  // 0 for all.
  bool json = false;
};
absl::Status List(const std::string& server, const ListOptions& options);

struct ShowOptions {
  std::string job;
  bool json = false;
};
absl::Status Show(const std::string& server, const ShowOptions& options);

struct QueryOptions {
  std::string job;
  std::string points;
  bool extrapolate = false;
};
absl::Status Query(const std::string& server, const QueryOptions& options);

struct GridOptions {
  std::string job;
  std::map<std::string, std::string> axes;  // "x" to "A:B:N"; empty where not given.
  std::string output = "-";
  bool extrapolate = false;
};
absl::Status Grid(const std::string& server, const GridOptions& options);

// The names of the axes that a grid can have.
std::vector<std::string> GridAxisNames();

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_COMMANDS_H_
