#include "server/worker/cores.h"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>

namespace transect {

int AvailableCores() {
  cpu_set_t allowed;
  std::int64_t cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : std::thread::hardware_concurrency();
  // The file holds "QUOTA PERIOD", or "max PERIOD" where there is no quota.
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) {
    cores = std::min(cores, quota / period);
  }
  return static_cast<int>(std::max<std::int64_t>(cores, 1));
}

}  // namespace transect
