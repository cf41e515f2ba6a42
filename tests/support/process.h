#ifndef TRANSECT_TESTS_SUPPORT_PROCESS_H_
#define TRANSECT_TESTS_SUPPORT_PROCESS_H_

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/temporary_folder.h"

namespace transect {

struct ProcessOptions {
  // Added to the test's own environment, from which TRANSECT_* variables are never inherited.
  std::map<std::string, std::string> environment;
  std::string input;                // All of standard input.
  std::filesystem::path directory;  // Default: the test's.
};

struct ProcessResult {
  int exit_code = 0;  // 128 + N for death by signal N, as in a shell.
  std::string out;
  std::string err;
};

// A program running in the background, with its output captured in files. It is killed on
// destruction, or when the thread that started it ends.
class Process {
 public:
  // `arguments[0]` is a path, or a name on the PATH.
  explicit Process(const std::vector<std::string>& arguments, const ProcessOptions& options = {});
  ~Process();

  pid_t pid() const { return pid_; }

  // What it has written so far.
  std::string out() const { return streams_.Read("out"); }
  std::string err() const { return streams_.Read("err"); }

  bool Running();
  void Signal(int signal);
  ProcessResult Wait();

 private:
  void Reap(int flags);

  TemporaryFolder streams_;
  pid_t pid_ = 0;
  std::optional<int> exit_code_;
};

// Runs a program to its end.
ProcessResult RunProgram(const std::vector<std::string>& arguments,
                         const ProcessOptions& options = {});

// Waits for something that another process does. Returns false if a minute passes first.
bool Eventually(const std::function<bool()>& condition);

}  // namespace transect

#endif  // TRANSECT_TESTS_SUPPORT_PROCESS_H_
