#include "client/cli/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>
#include <system_error>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "client/formats/text.h"

namespace transect {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kClosedPipe = "transect-closed-pipe";

absl::Status WriteError(std::string_view name) {
  const int error = errno;
  absl::Status status =
      absl::DataLossError(absl::StrCat("cannot write ", name, ": ", std::strerror(error)));
  if (error == EPIPE) status.SetPayload(kClosedPipe, {});
  return status;
}

absl::Status WriteAll(int descriptor, std::string_view name, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (written < 0) return WriteError(name);
    bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

}  // namespace

void Tell(std::string_view label, std::string_view text) {
  WriteAll(STDERR_FILENO, "standard error", absl::StrCat(label, Printable(text), "\n"))
      .IgnoreError();
}

absl::Status Print(std::string_view text) {
  return WriteAll(STDOUT_FILENO, "standard output", text);
}

bool IsClosedPipe(const absl::Status& status) { return status.GetPayload(kClosedPipe).has_value(); }

absl::StatusOr<std::unique_ptr<OutputFile>> OutputFile::Create(const fs::path& path) {
  std::unique_ptr<OutputFile> file(new OutputFile);
  if (path == "-") return file;
  file->name_ = path;
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file->descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || access(path.c_str(), W_OK) == 0) {
    std::error_code error;
    file->target_ = fs::canonical(path, error);  // Writes through a link, as a shell's > does.
    if (error) file->target_ = path;
    file->partial_ = file->target_.parent_path() /
                     absl::StrCat(".transect-", absl::Hex(std::random_device()()), ".partial");
    file->remove_partial_.emplace(OnInterrupt::Action{.file_to_remove = file->partial_});
    file->descriptor_ = open(file->partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                             exists ? old.st_mode & ACCESSPERMS : DEFFILEMODE);
  }
  if (file->descriptor_ < 0) return WriteError(file->name_);
  return file;
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!partial_.empty()) unlink(partial_.c_str());
}

absl::Status OutputFile::Write(std::string_view bytes) {
  return descriptor_ < 0 ? Print(bytes) : WriteAll(descriptor_, name_, bytes);
}

absl::Status OutputFile::Commit() {
  if (descriptor_ < 0) return absl::OkStatus();
  // A network file system reports a full disk only now.
  if (close(std::exchange(descriptor_, -1)) != 0) return WriteError(name_);
  if (!partial_.empty() && std::rename(partial_.c_str(), target_.c_str()) != 0) {
    return WriteError(name_);
  }
  partial_.clear();
  return absl::OkStatus();
}

}  // namespace transect
