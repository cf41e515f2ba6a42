#include "server/rpc/status.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/cord.h"
#include "core/event/input_error.h"
#include "grpcpp/client_context.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/status.h"

namespace transect {
namespace {

// A default client takes 8 KiB of metadata, and encoding can triple a message.
constexpr std::size_t kMaxDetailBytes = 1500;

}  // namespace

grpc::Status ToGrpcStatus(const absl::Status& status, grpc::ServerContext& context) {
  if (status.ok()) return grpc::Status::OK;
  if (const auto error = status.GetPayload(kInputErrorKey);
      error && error->size() <= kMaxDetailBytes) {
    context.AddTrailingMetadata(std::string(kInputErrorKey), std::string(*error));
  }
  // The two libraries number their codes alike.
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message().substr(0, kMaxDetailBytes))};
}

absl::Status FromGrpcStatus(const grpc::Status& status, const grpc::ClientContext& context) {
  absl::Status result(static_cast<absl::StatusCode>(status.error_code()), status.error_message());
  const auto& metadata = context.GetServerTrailingMetadata();
  if (const auto found = metadata.find({kInputErrorKey.data(), kInputErrorKey.size()});
      found != metadata.end()) {
    result.SetPayload(kInputErrorKey,
                      absl::Cord(std::string_view(found->second.data(), found->second.size())));
  }
  return result;
}

}  // namespace transect
