#ifndef TRANSECT_SERVER_RPC_LISTENER_H_
#define TRANSECT_SERVER_RPC_LISTENER_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "server/rpc/address.h"
#include "server/rpc/backend.h"

namespace grpc {
class Server;
class Service;
}  // namespace grpc

namespace transect {

// Serves the API, health and reflection at one address, until destruction. Close the queue before
// that, to end the calls that wait on it.
class Listener {
 public:
  enum class Audience { kUsers, kUsersAndWorkers };

  static absl::StatusOr<std::unique_ptr<Listener>> Start(const Address& address, Audience audience,
                                                         const Backend& backend);
  ~Listener();

  // With the port that was picked.
  const Address& address() const { return address_; }

 private:
  explicit Listener(Address address);

  Address address_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_LISTENER_H_
