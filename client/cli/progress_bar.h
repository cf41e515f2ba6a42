#ifndef TRANSECT_CLIENT_CLI_PROGRESS_BAR_H_
#define TRANSECT_CLIENT_CLI_PROGRESS_BAR_H_

#include <string_view>

namespace transect {

// One line on standard error that is drawn over and over, and erased on destruction. It draws
// nothing unless that is a terminal, and no colour if NO_COLOR is set. Main thread only.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `label` and `detail` are ASCII, and go before and after the bar.
  void Draw(std::string_view label, double fraction, std::string_view detail) const;

 private:
  bool visible_;
  bool coloured_;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_CLI_PROGRESS_BAR_H_
