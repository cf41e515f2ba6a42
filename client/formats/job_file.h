#ifndef TRANSECT_CLIENT_FORMATS_JOB_FILE_H_
#define TRANSECT_CLIENT_FORMATS_JOB_FILE_H_

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "transect/v1/settings.pb.h"

namespace transect {

// A job as the user describes it: data files and settings, and where each setting was written.
// Only names and types are checked here; the server judges the values.
class JobDescription {
 public:
  // `inputs` is one job file, ending in .toml, or any number of data files.
  static absl::StatusOr<JobDescription> FromInputs(const std::vector<std::string>& inputs);

  // Overrides a dotted key; see AssignToml for `value`. `origin` is the argument that asked for it.
  // Paths given this way are relative to the current folder.
  absl::Status Set(std::string_view key, std::string_view value, std::string_view origin);

  // Refuses a job with no data, or with a file that is missing or listed twice.
  absl::Status CheckData() const;

  const v1::Settings& settings() const { return settings_; }
  const std::vector<std::string>& data() const { return data_; }

  // The spacecraft of a data file that names none: its stem, or its path if stems are shared.
  std::string DefaultSpacecraft(const std::filesystem::path& file) const;

  // Names a key with its origin, as in "job.toml:7: gamma".
  std::string Locate(std::string_view key) const;

 private:
  absl::Status ReadJobFile();

  std::filesystem::path job_file_;  // Empty if there is none.
  v1::Settings settings_;
  std::vector<std::string> data_;
  std::map<std::string, std::string, std::less<>> origins_;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_JOB_FILE_H_
