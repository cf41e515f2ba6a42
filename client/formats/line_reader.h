#ifndef TRANSECT_CLIENT_FORMATS_LINE_READER_H_
#define TRANSECT_CLIENT_FORMATS_LINE_READER_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace transect {

// An InvalidArgument status in the form "FILE:LINE: reason".
absl::Status LineError(std::string_view file, std::int64_t line, std::string_view reason);

// Reads a UTF-8 file or pipe a line at a time, in constant memory. Lines end in LF, CRLF or CR, and
// a byte-order mark is dropped. Not thread-safe.
class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = 1 << 20;

  // The path "-" is standard input.
  static absl::StatusOr<LineReader> Open(const std::filesystem::path& path);

  // Moves to the next line; false at the end of the file.
  absl::StatusOr<bool> Next();

  // Without its ending. Valid until the next call of Next.
  std::string_view line() const { return line_; }
  // Counted from 1.
  std::int64_t number() const { return number_; }
  // What messages call the file.
  const std::string& name() const { return name_; }

 private:
  struct Closer {
    void operator()(std::FILE* file) const;
  };

  LineReader(std::FILE* file, std::string name);
  absl::Status Refill();

  std::unique_ptr<std::FILE, Closer> file_;
  std::string name_;
  std::vector<char> buffer_;
  std::string_view unread_;  // Within buffer_, as line_ is.
  std::string_view line_;
  std::int64_t number_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_LINE_READER_H_
