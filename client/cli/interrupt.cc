#include "client/cli/interrupt.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <tuple>
#include <utility>

namespace transect {
namespace {

std::atomic<const OnInterrupt::Action*> current_action = nullptr;

// NOLINTBEGIN(bugprone-signal-handler): it reads only strings that never change.
void Interrupted(int signal) {
  if (const OnInterrupt::Action* action = current_action) {
    if (!action->file_to_remove.empty()) unlink(action->file_to_remove.c_str());
    std::ignore = write(STDERR_FILENO, action->message.data(), action->message.size());
  }
  // Dying of the signal, rather than exiting, is what stops a shell's loop.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}
// NOLINTEND(bugprone-signal-handler)

}  // namespace

void HandleInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, Interrupted) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

OnInterrupt::OnInterrupt(Action action)
    : action_(std::move(action)), previous_(current_action.exchange(&action_)) {}

OnInterrupt::~OnInterrupt() { current_action = previous_; }

}  // namespace transect
