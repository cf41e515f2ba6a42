#ifndef TRANSECT_CLIENT_CLI_PRIVATE_SERVER_H_
#define TRANSECT_CLIENT_CLI_PRIVATE_SERVER_H_

#include <string>

#include "absl/status/statusor.h"

namespace transect {

// Returns the gRPC address of the server of the user's data folder, once something listens there.
// If nothing does, it starts a transectd that outlives this program and leaves when idle. Any
// number of programs may call this at once.
absl::StatusOr<std::string> ReachPrivateServer();

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_PRIVATE_SERVER_H_
