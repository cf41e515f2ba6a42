#ifndef TRANSECT_CLIENT_FORMATS_TABLE_HEADER_H_
#define TRANSECT_CLIENT_FORMATS_TABLE_HEADER_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace transect {

inline constexpr std::string_view kSpacecraftColumn = "spacecraft";

// One cell of a header: "x", "x [km]" or "x (km)".
struct Heading {
  std::string name;  // As core/event/columns.h spells it, if it is known; else as written.
  std::string unit;
  bool known = false;
};

struct TableHeader {
  char separator;  // For a CellSplitter.
  std::vector<Heading> headings;
  int known_names;
};

// Reads `line` as a header, with whichever of comma, semicolon, tab, bar and blanks separates the
// most known names. Nothing if it has fewer than two, as a title or a row of data does.
std::optional<TableHeader> ParseHeader(std::string_view line);

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_TABLE_HEADER_H_
