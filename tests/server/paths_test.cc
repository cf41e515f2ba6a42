#include "server/paths.h"

#include <cstdlib>
#include <string>

#include "tests/server/status_matchers.h"
#include "tests/support/temporary_folder.h"

namespace transect {
namespace {

namespace fs = std::filesystem;

fs::perms Mode(const fs::path& path) { return fs::status(path).permissions(); }

TEST(PathsTest, TheDataFolderIsTransectHomeElseXdgElseUnderHome) {
  setenv("HOME", "/home/ada", 1);
  setenv("XDG_DATA_HOME", "/data", 1);
  setenv("TRANSECT_HOME", "/scratch/mine", 1);
  EXPECT_EQ(DefaultDataDir().value(), "/scratch/mine");
  setenv("TRANSECT_HOME", "", 1);
  EXPECT_EQ(DefaultDataDir().value(), "/data/transect");
  setenv("XDG_DATA_HOME", "relative", 1);
  EXPECT_EQ(DefaultDataDir().value(), "/home/ada/.local/share/transect");
}

TEST(PathsTest, TheSocketIsPrivateShortAndTheSameForEverySpellingOfItsFolder) {
  for (const std::string& name : {std::string("new/data"), std::string(200, 'x')}) {
    const TemporaryFolder root;
    const fs::path folder = root.path() / name;
    const fs::path socket = PrivateSocketPath(folder / "").value();
    EXPECT_LT(socket.string().size(), 108);
    EXPECT_EQ(Mode(folder), fs::perms::owner_all);
    EXPECT_EQ(Mode(socket.parent_path()), fs::perms::owner_all);

    fs::create_directory_symlink(folder, root.path() / "link");
    EXPECT_EQ(PrivateSocketPath(root.path() / "link").value(), socket);
    EXPECT_EQ(PrivateSocketPath(fs::relative(folder)).value(), socket);
    EXPECT_NE(PrivateSocketPath(root.path() / (name + "2")).value(), socket);
  }
}

TEST(PathsTest, ASocketFolderThatWasOpenedIsClosedAndALinkInItsPlaceIsRefused) {
  const TemporaryFolder folder;
  const fs::path run = PrivateSocketPath(folder.path()).value().parent_path();
  fs::permissions(run, fs::perms::all);
  ASSERT_OK(PrivateSocketPath(folder.path()).status());
  EXPECT_EQ(Mode(run), fs::perms::owner_all);

  fs::remove(run);
  fs::create_directory_symlink(folder.path(), run);
  EXPECT_THAT(PrivateSocketPath(folder.path()).status(),
              FailsWith(absl::StatusCode::kPermissionDenied, "not a folder that you own"));
}

TEST(PathsTest, AFileIsNotADataFolder) {
  const TemporaryFolder folder;
  EXPECT_THAT(PrivateSocketPath(folder.Write("file", "")).status(),
              FailsWith(absl::StatusCode::kFailedPrecondition, "is not a folder"));
}

}  // namespace
}  // namespace transect
