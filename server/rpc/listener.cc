#include "server/rpc/listener.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <chrono>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/health_check_service_interface.h"
#include "grpcpp/impl/service_type.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "server/rpc/transect_service.h"
#include "server/rpc/worker_service.h"

namespace transect {
namespace {

// How long calls in progress have to finish when the server stops.
constexpr std::chrono::milliseconds kShutdownGrace(500);
// Threads that stay ready. With gRPC's default of two, a burst of calls starts a thread for each.
constexpr int kMaxPollers = 8;

// gRPC replaces any socket that it finds at its path, even one that a program is serving.
absl::Status CheckSocketIsFree(const std::string& path) {
  sockaddr_un name{.sun_family = AF_UNIX};
  if (path.size() >= sizeof(name.sun_path)) {
    return absl::InvalidArgumentError(absl::StrCat("the socket path ", path, " is longer than ",
                                                   sizeof(name.sun_path) - 1, " bytes"));
  }
  path.copy(name.sun_path, path.size());
  const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  const bool served = connect(probe, reinterpret_cast<const sockaddr*>(&name), sizeof(name)) == 0;
  close(probe);
  return served ? absl::UnavailableError(absl::StrCat("another program is listening on ", path))
                : absl::OkStatus();
}

}  // namespace

Listener::Listener(Address address) : address_(std::move(address)) {}

absl::StatusOr<std::unique_ptr<Listener>> Listener::Start(const Address& address, Audience audience,
                                                          const Backend& backend) {
  if (!address.socket.empty()) RETURN_IF_ERROR(CheckSocketIsFree(address.socket));
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();

  std::unique_ptr<Listener> listener(new Listener(address));
  listener->services_.push_back(MakeTransectService(backend));
  if (audience == Audience::kUsersAndWorkers) {
    listener->services_.push_back(MakeWorkerService(backend));
  }
  grpc::ServerBuilder builder;
  for (const auto& service : listener->services_) builder.RegisterService(service.get());
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kMaxPollers);
  // Otherwise a second server could bind the same port, and take half of the clients.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddListeningPort(address.ToString(), grpc::InsecureServerCredentials(),
                           &listener->address_.port);
  listener->server_ = builder.BuildAndStart();
  if (listener->server_ == nullptr) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", address.ToString(),
                     address.socket.empty() ? "; is the port in use?"
                                            : "; does its folder exist, and can you write there?"));
  }
  return listener;
}

Listener::~Listener() {
  if (server_ != nullptr) server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
}

}  // namespace transect
