#ifndef TRANSECT_SERVER_WORKER_WORKER_H_
#define TRANSECT_SERVER_WORKER_WORKER_H_

#include <string>

#include "absl/status/status.h"

namespace transect {

struct WorkerOptions {
  std::string server_address;
  std::string name;
  int threads = 1;
};

// Leases and trains one job after another. Returns why the server gives no more.
absl::Status TrainJobs(const WorkerOptions& options);

}  // namespace transect

#endif  // TRANSECT_SERVER_WORKER_WORKER_H_
