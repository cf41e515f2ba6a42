#ifndef TRANSECT_SERVER_RPC_STATUS_H_
#define TRANSECT_SERVER_RPC_STATUS_H_

// Carries an absl::Status over gRPC, with its InputError (core/event/input_error.h), if it has one,
// in the trailing metadata.

#include "absl/status/status.h"

namespace grpc {
class ClientContext;
class ServerContext;
class Status;
}  // namespace grpc

namespace transect {

// For a handler to return. A very long message is cut, since clients refuse large metadata.
grpc::Status ToGrpcStatus(const absl::Status& status, grpc::ServerContext& context);

// For the result of a call that has finished.
absl::Status FromGrpcStatus(const grpc::Status& status, const grpc::ClientContext& context);

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_STATUS_H_
