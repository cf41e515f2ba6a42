#ifndef TRANSECT_SERVER_PATHS_H_
#define TRANSECT_SERVER_PATHS_H_

// How Transect's programs find their data and each other.

#include <filesystem>
#include <string_view>

#include "absl/status/statusor.h"

namespace transect {

// The exit code of transectd when another server holds its data folder.
inline constexpr int kExitFolderLocked = 3;

// $TRANSECT_HOME, else $XDG_DATA_HOME/transect, else ~/.local/share/transect.
absl::StatusOr<std::filesystem::path> DefaultDataDir();

// Where the server of `data_dir` listens. Creates `data_dir`, with mode 0700, if it is missing.
//
// The socket lies in a folder that only this user can enter, and "unix:" followed by the path is a
// valid gRPC address. The path is the same for every spelling of `data_dir`, and does not depend on
// the environment, so every login of the user finds the same server.
absl::StatusOr<std::filesystem::path> PrivateSocketPath(const std::filesystem::path& data_dir);

// The path that `name` has in the folder of the running program. It may not exist.
std::filesystem::path SiblingProgram(std::string_view name);

}  // namespace transect

#endif  // TRANSECT_SERVER_PATHS_H_
