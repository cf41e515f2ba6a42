#include "client/cli/private_server.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <system_error>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/status_macros.h"
#include "server/paths.h"

namespace transect {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// A start takes milliseconds, but a cold network file system can make it take far longer.
constexpr std::chrono::seconds kStartLimit(60);
// How long another server may hold the folder without answering, before it is taken to be staying.
constexpr std::chrono::seconds kLeaveLimit(10);
// Nothing signals that a socket has begun to listen.
constexpr std::chrono::milliseconds kPollInterval(1);

absl::Status StartError(std::string_view reason) {
  return absl::UnavailableError(absl::StrCat("cannot start the private server: ", reason));
}

// Asks the socket directly, because gRPC waits a second before it tries a refused address again.
bool IsListening(const fs::path& socket_path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  socket_path.string().copy(address.sun_path, sizeof(address.sun_path) - 1);
  const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  const bool listening =
      connect(probe, reinterpret_cast<sockaddr*>(&address), sizeof(address)) == 0 ||
      errno == EAGAIN;
  close(probe);
  return listening;
}

std::string EndOfLog(const fs::path& log) {
  constexpr std::int64_t kBytes = 400;
  std::ifstream file(log, std::ios::ate);
  const std::int64_t start = std::max<std::int64_t>(0, file.tellg() - std::streampos(kBytes));
  std::string text;
  file.seekg(start);
  std::getline(file, text, '\0');
  absl::StripTrailingAsciiWhitespace(&text);
  if (start > 0) text.erase(0, text.find('\n') + 1);
  return absl::StrCat(log.string(), " ends: ", absl::StrReplaceAll(text, {{"\n", " | "}}));
}

// The server gets a session of its own and none of our descriptors: one that held the pipe of
// `id=$(transect submit ...)` would keep the shell waiting.
absl::StatusOr<pid_t> Spawn(const fs::path& data_dir, const fs::path& log) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_APPEND | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc/self/fd", ignored)) {
    if (int open = 0; absl::SimpleAtoi(entry.path().filename().string(), &open) && open > 2) {
      posix_spawn_file_actions_addclose(&files, open);
    }
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  const fs::path program = SiblingProgram("transectd");
  const std::array<const char*, 5> arguments = {program.c_str(), "--data-dir", data_dir.c_str(),
                                                "--private", nullptr};
  pid_t server = 0;
  const int error = posix_spawn(&server, program.c_str(), &files, &attributes,
                                const_cast<char* const*>(arguments.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return server;
  return StartError(absl::StrCat("running ", program.string(), " with its log in ", log.string(),
                                 ": ", std::strerror(error)));
}

absl::Status Start(const fs::path& data_dir, const fs::path& socket_path) {
  const fs::path log = data_dir / "transectd.log";
  const Clock::time_point start = Clock::now();
  std::optional<pid_t> server;
  for (; !IsListening(socket_path); std::this_thread::sleep_for(kPollInterval)) {
    if (Clock::now() - start > kStartLimit) {
      return StartError(absl::StrCat("it is not listening after a minute; ", EndOfLog(log)));
    }
    if (!server) {
      ASSIGN_OR_RETURN(server, Spawn(data_dir, log));
    }
    int status = 0;
    if (waitpid(*server, &status, WNOHANG) == 0) continue;
    server.reset();
    if (!WIFEXITED(status) || WEXITSTATUS(status) != kExitFolderLocked) {
      return StartError(EndOfLog(log));
    }
    if (Clock::now() - start > kLeaveLimit) {
      return StartError(absl::StrCat("another transectd holds ", data_dir.string(),
                                     "; name that one with --server, or set TRANSECT_HOME"));
    }
    std::this_thread::sleep_for((Clock::now() - start) / 2);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> ReachPrivateServer() {
  ASSIGN_OR_RETURN(const fs::path data_dir, DefaultDataDir());
  ASSIGN_OR_RETURN(const fs::path socket_path, PrivateSocketPath(data_dir));
  if (!IsListening(socket_path)) {
    // The lock only saves a crowd of clients from each starting a server. The server's own lock is
    // what guards the folder, so a file system that refuses this one does no harm.
    const int lock = open((data_dir / "startup.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    const absl::Cleanup unlock = [lock] { close(lock); };
    flock(lock, LOCK_EX);
    RETURN_IF_ERROR(Start(fs::absolute(data_dir), socket_path));
  }
  return "unix:" + socket_path.string();
}

}  // namespace transect
