// The units and prefixes that are read and written.
#pragma once

#include <algorithm>
#include <array>
#include <numbers>
#include <string_view>

#include "scene/constants.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

struct Prefix {
  std::string_view symbol;
  int exponent;
};

/// The first entry for an exponent is the one written.
inline constexpr auto kPrefixes = std::to_array<Prefix>({{"", 0},
                                                         {"z", -21},
                                                         {"a", -18},
                                                         {"f", -15},
                                                         {"p", -12},
                                                         {"n", -9},
                                                         {"µ", -6},
                                                         {"μ", -6},
                                                         {"u", -6},
                                                         {"m", -3},
                                                         {"c", -2},
                                                         {"d", -1},
                                                         {"k", 3},
                                                         {"M", 6},
                                                         {"G", 9},
                                                         {"T", 12}});

/// One of this unit is factor × 10^exponent in SI.
struct Unit {
  Dimension dimension;
  std::string_view symbol;
  bool takes_prefix = false;
  int exponent = 0;
  double factor = 1;
};

/// The first entry for a dimension is the one written.
inline constexpr auto kUnits = std::to_array<Unit>({
    {Dimension::none, ""},
    {Dimension::length, "m", true},
    {Dimension::length, "\u00C5", false, -10},
    {Dimension::length, "\u212B", false, -10},
    {Dimension::length, "A\u030A", false, -10},
    {Dimension::length, "angstrom", false, -10},
    {Dimension::charge, "C", true},
    {Dimension::charge, "e", false, 0, kElementaryCharge},
    {Dimension::mass, "g", true, -3},
    {Dimension::mass, "u", false, 0, kAtomicMass},
    {Dimension::mass, "Da", true, 0, kAtomicMass},
    {Dimension::time, "s", true},
    {Dimension::time, "min", false, 0, 60},
    {Dimension::time, "h", false, 0, 3600},
    {Dimension::speed, "m/s", true},
    {Dimension::speed, "km/h", false, 0, 1 / 3.6},
    {Dimension::speed, "c", false, 0, kSpeedOfLight},
    {Dimension::rate, "/s"},
    {Dimension::rate, "1/s"},
    {Dimension::rate, "s⁻¹"},
    {Dimension::rate, "Hz", true},
    {Dimension::voltage, "V", true},
    {Dimension::field, "V/m", true},
    {Dimension::field, "N/C", true},
    {Dimension::force, "N", true},
    {Dimension::energy, "J", true},
    {Dimension::energy, "eV", true, 0, kElementaryCharge},
    {Dimension::energy_density, "J/m³", true},
    {Dimension::flux, "N·m²/C"},
    {Dimension::flux, "N m^2/C"},
    {Dimension::flux, "N m2/C"},
    {Dimension::flux, "Nm^2/C"},
    {Dimension::flux, "V·m", true},
    {Dimension::flux, "V m", true},
    {Dimension::flux, "Vm", true},
    {Dimension::flux_per_length, "N·m/C"},
    {Dimension::flux_per_length, "N m/C"},
    {Dimension::torque, "N·m", true},
    {Dimension::torque, "N m", true},
    {Dimension::torque, "Nm", true},
    {Dimension::dipole_moment, "C·m", true},
    {Dimension::dipole_moment, "C m", true},
    {Dimension::coulomb_constant, "N·m²/C²"},
    {Dimension::coulomb_constant, "N m^2/C^2"},
    {Dimension::coulomb_constant, "m/F"},
    {Dimension::magnetic_field, "T", true},
    {Dimension::magnetic_field, "G", true, -4},
    {Dimension::acceleration, "m/s²", true},
    {Dimension::acceleration, "m/s^2", true},
    {Dimension::acceleration, "m/s2", true},
    {Dimension::acceleration, "N/kg"},
    {Dimension::capacitance, "F", true},
    {Dimension::charge_per_area, "C/m²", true},
    {Dimension::charge_per_volume, "C/m³", true},
    {Dimension::angle, "°"},  // angles are only typed and shown, so they are kept in degrees
    {Dimension::angle, "deg"},
    {Dimension::angle, "rad", false, 0, 180 / std::numbers::pi},
});

/// Pairs a dimension with its per-length form, which is written in the same units followed by "/m".
struct PerLength {
  Dimension whole, per_length;
};
inline constexpr auto kPerLength =
    std::to_array<PerLength>({{Dimension::charge, Dimension::charge_per_length},
                              {Dimension::mass, Dimension::mass_per_length},
                              {Dimension::capacitance, Dimension::capacitance_per_length},
                              {Dimension::force, Dimension::force_per_length},
                              {Dimension::torque, Dimension::torque_per_length},
                              {Dimension::dipole_moment, Dimension::dipole_moment_per_length},
                              {Dimension::energy, Dimension::energy_per_length}});

constexpr Dimension base_dimension(Dimension dimension) {
  const auto entry = std::ranges::find(kPerLength, dimension, &PerLength::per_length);
  return entry == kPerLength.end() ? dimension : entry->whole;
}

inline constexpr std::array<std::string_view, 10> kSuperscriptDigits{"⁰", "¹", "²", "³", "⁴",
                                                                     "⁵", "⁶", "⁷", "⁸", "⁹"};

}  // namespace efield
