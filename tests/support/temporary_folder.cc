#include "tests/support/temporary_folder.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include "absl/log/absl_check.h"

namespace transect {

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "transect-test-XXXXXX";
  ABSL_PCHECK(mkdtemp(pattern.data()) != nullptr);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::Write(const std::filesystem::path& name,
                                             std::string_view content) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  ABSL_CHECK(std::ofstream(file, std::ios::binary) << content << std::flush) << file;
  return file;
}

std::string TemporaryFolder::Read(const std::filesystem::path& name) const {
  const std::ifstream file(path_ / name, std::ios::binary);
  ABSL_CHECK(file) << "cannot read " << path_ / name;
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

}  // namespace transect
