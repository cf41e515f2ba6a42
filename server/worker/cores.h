#ifndef TRANSECT_SERVER_WORKER_CORES_H_
#define TRANSECT_SERVER_WORKER_CORES_H_

namespace transect {

// The cores that this process may run on, or fewer if its container has a smaller CPU quota.
int AvailableCores();

}  // namespace transect

#endif  // TRANSECT_SERVER_WORKER_CORES_H_
