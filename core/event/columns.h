#ifndef TRANSECT_CORE_EVENT_COLUMNS_H_
#define TRANSECT_CORE_EVENT_COLUMNS_H_

#include <array>
#include <string>
#include <string_view>

namespace transect {

// The numeric columns of a table, in the order of kColumns. A vector's components are adjacent.
enum ColumnId { kT, kX, kY, kZ, kRho, kN, kVx, kVy, kVz, kP, kTemperature, kBx, kBy, kBz };

struct KnownColumn {
  ColumnId id;
  std::string_view name;
  std::string_view meaning;
  std::string_view default_unit;  // In physical units.

  constexpr bool is_coordinate() const { return id <= kZ; }
};

inline constexpr std::array<KnownColumn, 14> kColumns = {{
    {kT, "t", "time", ""},
    {kX, "x", "position", "km"},
    {kY, "y", "position", "km"},
    {kZ, "z", "position", "km"},
    {kRho, "rho", "density", ""},
    {kN, "n", "density", "cm^-3"},
    {kVx, "vx", "velocity", "km/s"},
    {kVy, "vy", "velocity", "km/s"},
    {kVz, "vz", "velocity", "km/s"},
    {kP, "p", "pressure", "nPa"},
    {kTemperature, "T", "temperature", "eV"},
    {kBx, "bx", "magnetic field", "nT"},
    {kBy, "by", "magnetic field", "nT"},
    {kBz, "bz", "magnetic field", "nT"},
}};

inline constexpr std::array kVariables = {kRho, kN, kVx, kVy, kVz, kP, kTemperature, kBx, kBy, kBz};

// Letter case is free, except that "t" and "T" differ. Returns null for an unknown name.
const KnownColumn* FindColumn(std::string_view name);

// What to say of an unknown name: the column that it probably means, if any, and the known names.
std::string UnknownColumnAdvice(std::string_view name);

}  // namespace transect

#endif  // TRANSECT_CORE_EVENT_COLUMNS_H_
