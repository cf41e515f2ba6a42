#include "server/paths.h"

#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace transect {
namespace {

namespace fs = std::filesystem;

fs::path PathFromEnvironment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Leaves the mode of an existing folder alone.
absl::Status CreateFolder(const fs::path& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST) return absl::OkStatus();
  if (errno == ENOENT && folder.has_parent_path()) {
    RETURN_IF_ERROR(CreateFolder(folder.parent_path()));
    if (mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST) return absl::OkStatus();
  }
  return absl::ErrnoToStatus(errno, absl::StrCat("cannot create the folder ", folder.string()));
}

// Refuses a folder that someone else made first, as anyone can under /tmp.
absl::Status CreatePrivateFolder(const fs::path& folder) {
  RETURN_IF_ERROR(CreateFolder(folder));
  struct stat info{};
  if (lstat(folder.c_str(), &info) != 0 || !S_ISDIR(info.st_mode) || info.st_uid != geteuid()) {
    return absl::PermissionDeniedError(absl::StrCat(
        folder.string(), " is not a folder that you own, so it cannot hold your server's socket"));
  }
  // A copy or a recursive chmod of the data folder may have opened it.
  if ((info.st_mode & ACCESSPERMS) != S_IRWXU && chmod(folder.c_str(), S_IRWXU) != 0) {
    return absl::ErrnoToStatus(errno, absl::StrCat("cannot make ", folder.string(), " private"));
  }
  return absl::OkStatus();
}

// gRPC reads an address as a URI, and its path as a list.
bool FitsInAddress(const std::string& socket) {
  return socket.size() < sizeof(sockaddr_un::sun_path) &&
         socket.find_first_of("%?#,") == std::string::npos;
}

}  // namespace

absl::StatusOr<fs::path> DefaultDataDir() {
  if (fs::path home = PathFromEnvironment("TRANSECT_HOME"); !home.empty()) return home;
  // The XDG specification says to ignore a relative path.
  if (const fs::path data = PathFromEnvironment("XDG_DATA_HOME"); data.is_absolute()) {
    return data / "transect";
  }
  if (const fs::path home = PathFromEnvironment("HOME"); !home.empty()) {
    return home / ".local/share/transect";
  }
  return absl::FailedPreconditionError("HOME is not set; name a data folder in TRANSECT_HOME");
}

absl::StatusOr<fs::path> PrivateSocketPath(const fs::path& data_dir) {
  RETURN_IF_ERROR(CreateFolder(data_dir));
  std::error_code error;
  const fs::path folder = fs::canonical(data_dir, error);
  struct stat info{};
  if (error || stat(folder.c_str(), &info) != 0 || !S_ISDIR(info.st_mode)) {
    return absl::FailedPreconditionError(
        absl::StrCat("the data folder ", data_dir.string(), " is not a folder"));
  }
  fs::path socket = folder / "run/transectd.sock";
  if (!FitsInAddress(socket)) {
    socket = absl::StrCat("/tmp/transect-", geteuid(), "/", info.st_dev, "-", info.st_ino, ".sock");
  }
  RETURN_IF_ERROR(CreatePrivateFolder(socket.parent_path()));
  return socket;
}

fs::path SiblingProgram(std::string_view name) {
  std::error_code ignored;  // Whoever starts the program reports that it is not there.
  return fs::read_symlink("/proc/self/exe", ignored).parent_path() / name;
}

}  // namespace transect
