#include "core/event/columns.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <string_view>
#include <utility>

namespace transect {
namespace {

// How other tools' names start, once reduced by LowerCaseLetters.
constexpr std::array<std::pair<std::string_view, ColumnId>, 15> kOtherNames = {{
    {"time", kT},
    {"epoch", kT},
    {"date", kT},
    {"utc", kT},
    {"dens", kN},
    {"np", kN},
    {"ni", kN},
    {"ux", kVx},
    {"uy", kVy},
    {"uz", kVz},
    {"pres", kP},
    {"pth", kP},
    {"temp", kTemperature},
    {"tp", kTemperature},
    {"ti", kTemperature},
}};

std::string LowerCaseLetters(std::string_view name) {
  std::string letters;
  for (const unsigned char character : name) {
    if (std::isalpha(character) != 0) letters += static_cast<char>(std::tolower(character));
  }
  return letters;
}

const KnownColumn* LikelyColumn(std::string_view name) {
  const std::string letters = LowerCaseLetters(name);
  for (const auto& [start, id] : kOtherNames) {
    if (letters.starts_with(start)) return &kColumns[id];
  }
  for (const KnownColumn& column : kColumns) {
    // "Bx_gse" and "X_gse" are likely, but "phi" is no pressure.
    const bool distinctive = column.name.size() > 1 || (column.is_coordinate() && column.id != kT);
    if (letters == column.name || (distinctive && letters.starts_with(column.name))) return &column;
  }
  return nullptr;
}

}  // namespace

const KnownColumn* FindColumn(std::string_view name) {
  if (name == "T") return &kColumns[kTemperature];
  const auto same_letter = [](unsigned char given, char known) {
    return std::tolower(given) == known;
  };
  for (const KnownColumn& column : kColumns) {
    if (std::ranges::equal(name, column.name, same_letter)) return &column;
  }
  return nullptr;
}

std::string UnknownColumnAdvice(std::string_view name) {
  std::string advice;
  if (const KnownColumn* likely = LikelyColumn(name)) {
    advice.append("if it is the ").append(likely->meaning).append(", name it ");
    advice.append(likely->name).append(likely->id == kN ? " (rho in code units); " : "; ");
  }
  advice += "the known columns are spacecraft";
  for (const KnownColumn& column : kColumns) advice.append(", ").append(column.name);
  return advice;
}

}  // namespace transect
