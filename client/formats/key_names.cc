#include "client/formats/key_names.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "google/protobuf/descriptor.h"

namespace transect {
namespace {

// "training." of "training.steps".
std::string_view TableOf(std::string_view key) { return key.substr(0, key.rfind('.') + 1); }
std::string_view NameOf(std::string_view key) { return key.substr(key.rfind('.') + 1); }

// Levenshtein's: the fewest letters to add, drop or change.
std::size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i < costs.size(); ++i) {
      const std::size_t change = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(costs[i], std::min({change, costs[i] + 1, costs[i - 1] + 1}));
    }
  }
  return costs.back();
}

}  // namespace

std::string EnumWord(const google::protobuf::EnumValueDescriptor& value) {
  std::string prefix;  // The enum's name in snake case, which starts each of its values.
  for (const char letter : value.type()->name()) {
    if (absl::ascii_isupper(letter) && !prefix.empty()) prefix += '_';
    prefix += absl::ascii_toupper(letter);
  }
  return absl::AsciiStrToLower(absl::StripPrefix(value.name(), prefix + "_"));
}

std::vector<std::string> DottedKeys(const google::protobuf::Descriptor& message) {
  std::vector<std::string> keys;
  for (int i = 0; i < message.field_count(); ++i) {
    const google::protobuf::FieldDescriptor& field = *message.field(i);
    keys.emplace_back(field.name());
    const google::protobuf::Descriptor* table = field.message_type();
    if (table == nullptr || field.is_map() || table == &message ||
        table->well_known_type() != google::protobuf::Descriptor::WELLKNOWNTYPE_UNSPECIFIED) {
      continue;
    }
    for (const std::string& key : DottedKeys(*table)) {
      keys.push_back(absl::StrCat(field.name(), ".", key));
    }
  }
  return keys;
}

std::string UnknownKeyAdvice(std::string_view key, const std::vector<std::string>& keys) {
  const std::string name = absl::AsciiStrToLower(NameOf(key));
  // A slip of the fingers in the right table is likelier than one in the wrong table.
  const auto rank = [&](std::string_view other) {
    return std::pair(EditDistance(name, NameOf(other)), TableOf(other) != TableOf(key));
  };
  const std::string& nearest = *std::ranges::min_element(keys, {}, rank);
  if (rank(nearest).first <= std::min<std::size_t>(2, (name.size() - 1) / 2) && !name.empty()) {
    const bool too_low = TableOf(nearest).empty() && !TableOf(key).empty();
    return absl::StrCat("did you mean ", nearest, too_low ? ", above any [table] line?" : "?");
  }
  std::vector<std::string_view> siblings;
  for (const std::string& other : keys) {
    if (TableOf(other) == TableOf(key)) siblings.push_back(NameOf(other));
  }
  return absl::StrCat("the keys there are ", absl::StrJoin(siblings, ", "));
}

}  // namespace transect
