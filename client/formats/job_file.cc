#include "client/formats/job_file.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/formats/line_reader.h"
#include "client/formats/text.h"
#include "client/formats/toml_keys.h"
#include "core/status_macros.h"

namespace transect {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDataKey = "data";
constexpr std::size_t kMaxJobFileBytes = 4 << 20;

bool IsJobFile(const std::string& path) { return absl::EndsWithIgnoreCase(path, ".toml"); }

// Every case has a "job.toml", so there the folder tells them apart.
std::string DefaultName(const fs::path& file) {
  std::error_code ignored;
  const fs::path folder = fs::absolute(file, ignored).lexically_normal().parent_path().filename();
  const bool generic = absl::EqualsIgnoreCase(file.filename().string(), "job.toml");
  return Printable((generic && !folder.empty() ? folder : file.stem()).string());
}

}  // namespace

absl::StatusOr<JobDescription> JobDescription::FromInputs(const std::vector<std::string>& inputs) {
  JobDescription job;
  if (!inputs.empty()) job.settings_.set_name(DefaultName(inputs[0]));
  if (std::ranges::none_of(inputs, IsJobFile)) {
    job.data_ = inputs;
    return job;
  }
  if (inputs.size() > 1) {
    return absl::InvalidArgumentError(
        "give one job file or some data files; a job file lists its own files under data");
  }
  job.job_file_ = inputs[0];
  RETURN_IF_ERROR(job.ReadJobFile());
  return job;
}

absl::Status JobDescription::ReadJobFile() {
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(job_file_));
  std::string document;
  while (true) {
    ASSIGN_OR_RETURN(const bool more, lines.Next());
    if (!more) break;
    absl::StrAppend(&document, lines.line(), "\n");
    if (document.size() > kMaxJobFileBytes) {
      return LineError(lines.name(), lines.number(), "a job file is at most 4 MiB long");
    }
  }
  RETURN_IF_ERROR(
      ReadToml(document, lines.name(), {&settings_, {{std::string(kDataKey), &data_}}, &origins_}));
  for (std::string& file : data_) file = job_file_.parent_path() / file;
  return absl::OkStatus();
}

absl::Status JobDescription::Set(std::string_view key, std::string_view value,
                                 std::string_view origin) {
  return AssignToml(key, value, origin, {&settings_, {{std::string(kDataKey), &data_}}, &origins_});
}

absl::Status JobDescription::CheckData() const {
  if (data_.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(Locate(kDataKey), ": no files; list them, as in data = [\"passes.csv\"]"));
  }
  const std::string place = origins_.contains(kDataKey) ? Locate(kDataKey) + ": " : "";
  std::set<fs::path> seen;
  for (const std::string& file : data_) {
    std::error_code error;
    if (file != "-" && !fs::exists(fs::status(file, error))) {
      return absl::InvalidArgumentError(
          absl::StrCat(place, "cannot read ", file, ": ", error.message()));
    }
    // A pipe has no canonical path.
    if (const fs::path real = fs::canonical(file, error);
        !seen.insert(error ? fs::path(file) : real).second) {
      return absl::InvalidArgumentError(
          absl::StrCat(place, file, " is listed twice, which would double its weight"));
    }
  }
  return absl::OkStatus();
}

std::string JobDescription::DefaultSpacecraft(const fs::path& file) const {
  const auto same_stem = [&](const fs::path& other) { return other.stem() == file.stem(); };
  return AsUtf8((std::ranges::count_if(data_, same_stem) > 1 ? file : file.stem()).string());
}

std::string JobDescription::Locate(std::string_view key) const {
  const auto found = origins_.find(key);
  const std::string origin = found != origins_.end() ? found->second : job_file_.string();
  return absl::StrCat(origin, origin.empty() ? "" : ": ", key);
}

}  // namespace transect
