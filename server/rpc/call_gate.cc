#include "server/rpc/call_gate.h"

namespace transect {

bool CallGate::Enter() {
  const std::lock_guard lock(mutex_);
  if (!closed_) ++calls_;
  return !closed_;
}

void CallGate::Leave() {
  const std::lock_guard lock(mutex_);
  --calls_;
  last_active_ = std::chrono::steady_clock::now();
}

bool CallGate::CloseIfIdle(std::chrono::milliseconds linger, absl::FunctionRef<bool()> has_work) {
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (calls_ > 0 || has_work()) {
    last_active_ = now;
  } else if (now - last_active_ >= linger) {
    closed_ = true;
  }
  return closed_;
}

}  // namespace transect
