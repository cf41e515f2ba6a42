#include "server/store/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "absl/strings/str_cat.h"

namespace transect {

absl::StatusOr<std::unique_ptr<FolderLock>> FolderLock::Acquire(
    const std::filesystem::path& folder) {
  // NFS locks only a file that is open for writing, so this cannot be the folder itself.
  const std::filesystem::path file = folder / "transectd.lock";
  const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) {
    return absl::ErrnoToStatus(errno, absl::StrCat("cannot open ", file.string()));
  }
  std::unique_ptr<FolderLock> lock(new FolderLock(descriptor));
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) {
    return absl::ErrnoToStatus(errno, absl::StrCat("cannot lock ", file.string()));
  }
  return absl::AlreadyExistsError(
      absl::StrCat("another transectd is serving ", folder.string(),
                   "; stop it, or choose another folder with --data-dir. One that `transect` "
                   "started leaves a few seconds after its last job"));
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace transect
