#ifndef TRANSECT_CLIENT_FORMATS_SOURCE_H_
#define TRANSECT_CLIENT_FORMATS_SOURCE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "transect/v1/series.pb.h"

namespace transect {

// The line that each row of a table came from. Evenly spaced lines, as when spacecraft take turns,
// take constant memory.
class RowLines {
 public:
  void Add(std::int64_t line);

  std::int64_t size() const { return size_; }
  std::int64_t operator[](std::int64_t row) const;

 private:
  struct Run {
    std::int64_t first_row;
    std::int64_t first_line;
    std::int64_t stride;
  };

  std::vector<Run> runs_;
  std::int64_t size_ = 0;
};

// Where one table that was sent to the server came from.
struct Source {
  std::string file;
  std::int64_t header_line = 0;
  RowLines lines;

  // The place of a refused row or column, as in "passes.csv:12: column vx".
  std::string Locate(const v1::InputError& error) const;
};

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_SOURCE_H_
