#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <string_view>
#include <thread>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"

namespace transect {
namespace {

constexpr int kExitCannotRun = 127;

std::vector<std::string> Environment(const std::map<std::string, std::string>& additions) {
  std::vector<std::string> entries;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string_view entry = *inherited;
    const std::string name(entry.substr(0, entry.find('=')));
    if (!name.starts_with("TRANSECT_") && !additions.contains(name)) entries.emplace_back(entry);
  }
  for (const auto& [name, value] : additions) entries.push_back(absl::StrCat(name, "=", value));
  return entries;
}

std::vector<char*> NullTerminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void Redirect(int descriptor, const std::filesystem::path& file, int flags) {
  if (dup2(open(file.c_str(), flags | O_CLOEXEC), descriptor) < 0) _exit(kExitCannotRun);
}

}  // namespace

Process::Process(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  // The child of a threaded process must not allocate, so everything is made ready first.
  const std::filesystem::path in = streams_.Write("in", options.input);
  const std::filesystem::path out = streams_.Write("out", "");
  const std::filesystem::path err = streams_.Write("err", "");
  const std::vector<std::string> environment = Environment(options.environment);
  const std::vector<char*> argv = NullTerminated(arguments);
  const std::vector<char*> envp = NullTerminated(environment);

  pid_ = fork();
  ABSL_PCHECK(pid_ >= 0);
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Redirect(STDIN_FILENO, in, O_RDONLY);
  Redirect(STDOUT_FILENO, out, O_WRONLY | O_APPEND);
  Redirect(STDERR_FILENO, err, O_WRONLY | O_APPEND);
  if (options.directory.empty() || chdir(options.directory.c_str()) == 0) {
    execvpe(argv[0], argv.data(), envp.data());
  }
  _exit(kExitCannotRun);
}

Process::~Process() {
  Signal(SIGKILL);
  Reap(0);
}

bool Process::Running() {
  Reap(WNOHANG);
  return !exit_code_;
}

void Process::Signal(int signal) {
  if (Running()) kill(pid_, signal);
}

ProcessResult Process::Wait() {
  Reap(0);
  return {.exit_code = exit_code_.value(), .out = out(), .err = err()};
}

void Process::Reap(int flags) {
  int status = 0;
  if (exit_code_ || TEMP_FAILURE_RETRY(waitpid(pid_, &status, flags)) != pid_) return;
  exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

ProcessResult RunProgram(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  return Process(arguments, options).Wait();
}

bool Eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace transect
