#ifndef TRANSECT_SERVER_RPC_TRANSECT_SERVICE_H_
#define TRANSECT_SERVER_RPC_TRANSECT_SERVICE_H_

#include <memory>

#include "server/rpc/backend.h"

namespace grpc {
class Service;
}

namespace transect {

// The users' API: see proto/transect/v1/service.proto.
std::unique_ptr<grpc::Service> MakeTransectService(const Backend& backend);

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_TRANSECT_SERVICE_H_
