#ifndef TRANSECT_CLIENT_FORMATS_TEXT_H_
#define TRANSECT_CLIENT_FORMATS_TEXT_H_

// Users' text on its way into a message, and onto a terminal.

#include <string>
#include <string_view>

namespace transect {

// Protobuf refuses a string that is not UTF-8.
bool IsUtf8(std::string_view text);

// `text` itself if it is UTF-8, and otherwise with every byte beyond ASCII escaped.
std::string AsUtf8(std::string_view text);

// One line that a terminal shows rather than obeys: control characters are escaped, as in "\x1b".
std::string Printable(std::string_view text);

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_TEXT_H_
