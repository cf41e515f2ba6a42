#include "client/formats/text.h"

#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "utf8_validity.h"

namespace transect {

bool IsUtf8(std::string_view text) { return utf8_range::IsStructurallyValid(text); }

std::string AsUtf8(std::string_view text) {
  return IsUtf8(text) ? std::string(text) : absl::CHexEscape(text);
}

std::string Printable(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const std::size_t valid = utf8_range::SpanStructurallyValid(text);
    std::size_t plain = 0;
    for (; plain < valid && !absl::ascii_iscntrl(text[plain]); ++plain) {
      // U+0080 to U+009F are controls too.
      if (text[plain] == '\xc2' && static_cast<unsigned char>(text[plain + 1]) < 0xa0) break;
    }
    printable.append(text.substr(0, plain)).append(absl::CHexEscape(text.substr(plain, 1)));
    text.remove_prefix(plain == text.size() ? plain : plain + 1);
  }
  return printable;
}

}  // namespace transect
