#ifndef TRANSECT_CLIENT_CLI_OUTPUT_H_
#define TRANSECT_CLIENT_CLI_OUTPUT_H_

// Where the program's words go: results to standard output or a file, the rest to standard error.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/interrupt.h"

namespace transect {

// Writes a line to standard error. `text` may hold users' text, and is made printable.
void Tell(std::string_view label, std::string_view text);
inline void Warn(std::string_view text) { Tell("warning: ", text); }

// Writes to standard output, unbuffered.
absl::Status Print(std::string_view text);

// Whether a write failed because its reader has gone.
bool IsClosedPipe(const absl::Status& status);

// A file that appears under its name only when it is whole. Until then it has a hidden name beside
// that one, which failure and interruption remove. Main thread only.
class OutputFile {
 public:
  // The path "-" is standard output. That, a device and a named pipe are written directly.
  static absl::StatusOr<std::unique_ptr<OutputFile>> Create(const std::filesystem::path& path);

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  absl::Status Write(std::string_view bytes);
  absl::Status Commit();

 private:
  OutputFile() = default;

  int descriptor_ = -1;  // None for standard output.
  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path partial_;  // Empty when writing directly.
  std::optional<OnInterrupt> remove_partial_;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_OUTPUT_H_
