#ifndef TRANSECT_SERVER_RPC_BACKEND_H_
#define TRANSECT_SERVER_RPC_BACKEND_H_

#include "server/metrics/metrics.h"
#include "server/queue/job_queue.h"
#include "server/rpc/call_gate.h"
#include "server/rpc/model_cache.h"
#include "server/store/store.h"
#include "server/worker/worker_pool.h"

namespace transect {

// What the services work on. Each part is thread-safe, and outlives them.
struct Backend {
  Store& store;
  JobQueue& queue;
  WorkerPool& pool;
  ModelCache& models;
  CallGate& gate;
  Metrics& metrics;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_BACKEND_H_
