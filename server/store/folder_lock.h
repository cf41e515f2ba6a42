#ifndef TRANSECT_SERVER_STORE_FOLDER_LOCK_H_
#define TRANSECT_SERVER_STORE_FOLDER_LOCK_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"

namespace transect {

// Makes this process the only server of a data folder, until destruction or the process's death.
class FolderLock {
 public:
  // Gives AlreadyExists if another server holds the folder.
  static absl::StatusOr<std::unique_ptr<FolderLock>> Acquire(const std::filesystem::path& folder);

  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_STORE_FOLDER_LOCK_H_
