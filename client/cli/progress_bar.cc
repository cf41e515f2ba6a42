#include "client/cli/progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "indicators/progress_bar.hpp"

namespace transect {
namespace {

constexpr std::string_view kEraseRest = "\033[K";
constexpr std::string_view kCyan = "\033[36m";
constexpr std::string_view kPlain = "\033[0m";

std::string_view Variable(const char* name) { return absl::NullSafeStringView(std::getenv(name)); }

// The library asks standard output for its width, and that is often a pipe here.
int TerminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar()
    : visible_(isatty(STDERR_FILENO) != 0 && Variable("TERM") != "dumb"),
      coloured_(Variable("NO_COLOR").empty()) {}

ProgressBar::~ProgressBar() {
  if (visible_) std::cerr << absl::StrCat("\r", kEraseRest);
}

void ProgressBar::Draw(std::string_view label, double fraction, std::string_view detail) const {
  if (!visible_) return;
  namespace option = indicators::option;
  constexpr std::size_t kResolution = 1000;
  const int width = TerminalWidth() - 1;  // Some terminals wrap as the last column is filled.
  std::ostringstream drawn;
  indicators::ProgressBar bar(option::BarWidth(std::clamp(width - 55, 10, 40)),
                              option::MaxProgress(kResolution), option::Stream(drawn));
  bar.set_progress(std::clamp(fraction, 0.0, 1.0) * kResolution);
  const std::string line =
      absl::StrCat(label, " ", absl::StripAsciiWhitespace(drawn.view()), " ", detail);
  std::cerr << absl::StrCat("\r", coloured_ ? kCyan : "", line.substr(0, width),
                            coloured_ ? kPlain : "", kEraseRest);
}

}  // namespace transect
