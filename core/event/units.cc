#include "core/event/units.h"

#include <udunits2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/event/constants.h"
#include "core/event/input_error.h"

namespace transect {
namespace {

constexpr int kLongestUnit = 64;

// Spellings, in any letter case, that UDUNITS rejects or reads as something else.
constexpr auto kAliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"re", "6371.2 km"},      {"r_e", "6371.2 km"}, {"rs", "695700 km"}, {"rsun", "695700 km"},
    {"au", "149597870.7 km"}, {"/cc", "cm^-3"},     {"1/cc", "cm^-3"},   {"#/cc", "cm^-3"},
    {"n/cc", "cm^-3"},        {"cc^-1", "cm^-3"},   {"/cm^3", "cm^-3"},  {"#/cm^3", "cm^-3"},
    {"n/cm^3", "cm^-3"},      {"/cm3", "cm^-3"},    {"#/cm3", "cm^-3"},  {"/m^3", "m^-3"},
    {"#/m^3", "m^-3"},        {"km/sec", "km/s"},   {"kev", "keV"},      {"g", "gauss"},
});

std::string StandardSpelling(std::string_view unit) {
  std::string spelling = absl::StrReplaceAll(
      absl::StripAsciiWhitespace(unit),
      {{"{", ""}, {"}", ""}, {"⁻³", "^-3"}, {"dyn/", "dyne/"}, {"dyn ", "dyne "}});
  for (const auto& [alias, standard] : kAliases) {
    if (absl::EqualsIgnoreCase(spelling, alias)) return std::string(standard);
  }
  return spelling;
}

using Unit = std::unique_ptr<ut_unit, decltype(&ut_free)>;

Unit ParseUnit(const ut_system* system, std::string_view text) {
  return {ut_parse(system, std::string(text).c_str(), UT_UTF8), ut_free};
}

std::optional<double> Factor(const Unit& from, const Unit& to) {
  const std::unique_ptr<cv_converter, decltype(&cv_free)> converter(
      ut_get_converter(from.get(), to.get()), cv_free);
  // UDUNITS also converts shifted, logarithmic and reciprocal units; none of them keeps zero.
  if (!converter || cv_convert_double(converter.get(), 0) != 0) return std::nullopt;
  const double factor = cv_convert_double(converter.get(), 1);
  if (!std::isnormal(factor) || factor < 0) return std::nullopt;
  return factor;
}

std::string_view OtherUnits(ColumnId column) {
  if (column <= kZ) return "m or Re";
  if (column == kN) return "m^-3";
  if (column <= kVz) return "m/s";
  if (column == kP) return "Pa";
  return column == kTemperature ? "keV, K or MK" : "T or gauss";
}

}  // namespace

absl::StatusOr<double> FactorToDefaultUnit(const KnownColumn& column, std::string_view unit) {
  if (unit.empty() || unit == column.default_unit) return 1.0;
  const std::string spelling = StandardSpelling(unit);
  if (spelling.empty() || absl::EqualsIgnoreCase(spelling, column.default_unit)) return 1.0;

  const auto refusal = [&](std::string_view problem) {
    return TableError(
        column.name, std::nullopt,
        absl::StrCat(Quoted(unit), problem, column.meaning, "; use ", column.default_unit,
                     ", or another such as ", OtherUnits(column.id)));
  };
  constexpr std::string_view kUnknown = " is not a known unit of ";
  if (spelling.size() > kLongestUnit || std::ranges::any_of(spelling, absl::ascii_iscntrl)) {
    return refusal(kUnknown);
  }

  static std::mutex mutex;  // UDUNITS keeps its parser's state in globals.
  const std::scoped_lock lock(mutex);
  static const ut_system* const system = [] {
    ut_set_error_message_handler(ut_ignore);
    return ut_read_xml(nullptr);
  }();
  if (system == nullptr) {
    return absl::FailedPreconditionError(
        "cannot read the UDUNITS-2 database; set UDUNITS2_XML_PATH to its udunits2.xml");
  }

  const Unit given = ParseUnit(system, spelling);
  if (!given) return refusal(kUnknown);
  if (const auto factor = Factor(given, ParseUnit(system, column.default_unit))) return *factor;
  if (column.id == kTemperature) {
    const auto kelvin = Factor(given, ParseUnit(system, "K"));
    if (kelvin) return *kelvin * kBoltzmann / kElementaryCharge;
  }
  return refusal(" is not a unit of ");
}

}  // namespace transect
