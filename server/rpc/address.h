#ifndef TRANSECT_SERVER_RPC_ADDRESS_H_
#define TRANSECT_SERVER_RPC_ADDRESS_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace transect {

// Where to listen: a Unix socket, or else a TCP port.
struct Address {
  // As gRPC and its clients write it.
  std::string ToString() const;

  std::filesystem::path socket;
  std::string host;  // Numeric, with brackets for IPv6.
  int port = 0;      // 0 picks a free one.
};

// Reads HOST:PORT, where the host is numeric or "localhost".
absl::StatusOr<Address> ParseTcpAddress(std::string_view text);

// Reads unix:PATH or HOST:PORT, and refuses a host that other machines can reach, since the API has
// no authentication.
absl::StatusOr<Address> ParseApiAddress(std::string_view text);

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_ADDRESS_H_
