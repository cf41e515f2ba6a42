#ifndef TRANSECT_SERVER_RPC_WORKER_SERVICE_H_
#define TRANSECT_SERVER_RPC_WORKER_SERVICE_H_

#include <memory>

#include "server/rpc/backend.h"

namespace grpc {
class Service;
}

namespace transect {

// The workers' API: see proto/transect/v1/worker.proto.
std::unique_ptr<grpc::Service> MakeWorkerService(const Backend& backend);

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_WORKER_SERVICE_H_
