#ifndef TRANSECT_CLIENT_CLI_INTERRUPT_H_
#define TRANSECT_CLIENT_CLI_INTERRUPT_H_

#include <string>

namespace transect {

// Makes SIGINT, SIGTERM and SIGHUP do what the current OnInterrupt asks before they end the program
// as usual. A signal that is being ignored, as under nohup, stays ignored.
void HandleInterrupts();

// What to do if the program is interrupted while this object lasts. Main thread only.
class OnInterrupt {
 public:
  struct Action {
    std::string message;  // For standard error, as it stands.
    std::string file_to_remove;
  };

  explicit OnInterrupt(Action action);
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt();

 private:
  const Action action_;
  const Action* const previous_;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_INTERRUPT_H_
