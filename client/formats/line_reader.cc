#include "client/formats/line_reader.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/status_macros.h"

namespace transect {
namespace {

constexpr std::size_t kBlockBytes = 1 << 16;

absl::Status ReadError(std::string_view name) {
  return absl::InvalidArgumentError(absl::StrCat("cannot read ", name, ": ", std::strerror(errno)));
}

// Looks a short way at a time, so that a file with one kind of ending is not searched for the other
// from end to end for each line.
std::size_t FindLineEnd(std::string_view text) {
  constexpr std::size_t kWindow = 256;
  for (std::size_t start = 0; start < text.size(); start += kWindow) {
    const std::string_view window = text.substr(start, kWindow);
    const std::size_t end = std::min(window.find('\n'), window.find('\r'));
    if (end != std::string_view::npos) return start + end;
  }
  return text.size();
}

}  // namespace

absl::Status LineError(std::string_view file, std::int64_t line, std::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat(file, ":", line, ": ", reason));
}

void LineReader::Closer::operator()(std::FILE* file) const {
  if (file != stdin) std::fclose(file);
}

LineReader::LineReader(std::FILE* file, std::string name)
    : file_(file), name_(std::move(name)), buffer_(kMaxLineBytes + kBlockBytes) {}

absl::StatusOr<LineReader> LineReader::Open(const std::filesystem::path& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rbe");
  if (file == nullptr) return ReadError(path.string());
  LineReader reader(file, path == "-" ? "stdin" : path.string());
  RETURN_IF_ERROR(reader.Refill());
  if (reader.unread_.starts_with("\xff\xfe") || reader.unread_.starts_with("\xfe\xff")) {
    return LineError(reader.name_, 1, "the file is UTF-16 text; save it as UTF-8");
  }
  absl::ConsumePrefix(&reader.unread_, "\xef\xbb\xbf");
  return reader;
}

absl::Status LineReader::Refill() {
  if (!unread_.empty()) std::memmove(buffer_.data(), unread_.data(), unread_.size());
  const std::size_t added = std::fread(&buffer_[unread_.size()], 1, kBlockBytes, file_.get());
  if (std::ferror(file_.get()) != 0) return ReadError(name_);
  unread_ = {buffer_.data(), unread_.size() + added};
  return absl::OkStatus();
}

absl::StatusOr<bool> LineReader::Next() {
  while (true) {
    if (!unread_.empty() && std::exchange(after_carriage_return_, false)) {
      absl::ConsumePrefix(&unread_, "\n");
    }
    const std::size_t end = FindLineEnd(unread_);
    if (end > kMaxLineBytes) {
      return LineError(name_, number_ + 1, "the line is over 1 MiB long; is this a text file?");
    }
    const bool ended = end < unread_.size();
    if (ended || std::feof(file_.get()) != 0) {
      if (unread_.empty()) return false;
      line_ = unread_.substr(0, end);
      after_carriage_return_ = ended && unread_[end] == '\r';
      unread_.remove_prefix(ended ? end + 1 : end);
      ++number_;
      return true;
    }
    RETURN_IF_ERROR(Refill());
  }
}

}  // namespace transect
