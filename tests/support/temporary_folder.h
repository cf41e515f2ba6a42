#ifndef TRANSECT_TESTS_SUPPORT_TEMPORARY_FOLDER_H_
#define TRANSECT_TESTS_SUPPORT_TEMPORARY_FOLDER_H_

#include <filesystem>
#include <string>
#include <string_view>

namespace transect {

// A new, empty folder, which is removed with its content on destruction.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  // Writes a file, and any folders that `name` has in it. Returns the file's path.
  std::filesystem::path Write(const std::filesystem::path& name, std::string_view content) const;

  // The content of a file, which must exist.
  std::string Read(const std::filesystem::path& name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace transect

#endif  // TRANSECT_TESTS_SUPPORT_TEMPORARY_FOLDER_H_
