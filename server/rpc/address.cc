#include "server/rpc/address.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <cstddef>
#include <optional>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/status_macros.h"

namespace transect {
namespace {

constexpr int kMaxPort = 65535;

// Nothing if `host` is not a numeric address.
std::optional<bool> IsLoopback(const std::string& host) {
  if (in_addr v4{}; inet_pton(AF_INET, host.c_str(), &v4) == 1) {
    return ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  if (in6_addr v6{}; host.starts_with('[') && host.ends_with(']') &&
                     inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &v6) == 1) {
    return IN6_IS_ADDR_LOOPBACK(&v6);
  }
  return std::nullopt;
}

}  // namespace

std::string Address::ToString() const {
  return socket.empty() ? absl::StrCat(host, ":", port) : absl::StrCat("unix:", socket.string());
}

absl::StatusOr<Address> ParseTcpAddress(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  Address address{.host = std::string(text.substr(0, colon))};
  if (address.host == "localhost") address.host = "127.0.0.1";
  if (colon == std::string_view::npos || !absl::SimpleAtoi(text.substr(colon + 1), &address.port) ||
      address.port < 0 || address.port > kMaxPort || !IsLoopback(address.host).has_value()) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot listen on \"", text,
                     "\": give a numeric host or localhost, and a port, as in 127.0.0.1:7450"));
  }
  return address;
}

absl::StatusOr<Address> ParseApiAddress(std::string_view text) {
  if (std::string_view path = text; absl::ConsumePrefix(&path, "unix:")) {
    std::error_code error;
    const std::filesystem::path socket = std::filesystem::absolute(path, error).lexically_normal();
    if (error) return absl::InvalidArgumentError("give a path after unix:");
    return Address{.socket = socket};
  }
  ASSIGN_OR_RETURN(Address address, ParseTcpAddress(text));
  if (!IsLoopback(address.host).value()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "refusing to listen on ", text, ": the API has no authentication, so it serves only ",
        "unix:PATH or a loopback address, such as 127.0.0.1:", address.port));
  }
  return address;
}

}  // namespace transect
