#ifndef TRANSECT_SERVER_RPC_CALL_GATE_H_
#define TRANSECT_SERVER_RPC_CALL_GATE_H_

#include <chrono>
#include <mutex>

#include "absl/functional/function_ref.h"

namespace transect {

// Counts the calls in progress, so that an idle server can leave without accepting a job on its way
// out. Thread-safe.
class CallGate {
 public:
  // False once the gate is closed. Each true is followed by one Leave.
  bool Enter();
  void Leave();

  // Closes the gate if, for all of `linger`, there has been no call and `has_work` has been false.
  bool CloseIfIdle(std::chrono::milliseconds linger, absl::FunctionRef<bool()> has_work);

 private:
  std::mutex mutex_;  // Guards the rest.
  int calls_ = 0;
  bool closed_ = false;
  std::chrono::steady_clock::time_point last_active_ = std::chrono::steady_clock::now();
};

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_CALL_GATE_H_
