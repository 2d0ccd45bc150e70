#include "scene/units/quantity_parse.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <vector>

#include "platform/errors.hpp"
#include "scene/io/plain_text.hpp"

namespace efield {
namespace {

/// Rewrites "×10⁻⁹", "x10^-9" and "*10^-9" as "e-9".
std::string with_plain_exponent(std::string_view text) {
  const std::size_t at = std::min({text.find("×"), text.find('x'), text.find('*')});
  if (at == std::string_view::npos) return std::string(text);
  std::string plain = std::string(trimmed(text.substr(0, at))) + "e";
  std::string_view rest = text.substr(at);
  if (!take(rest, "×")) rest.remove_prefix(1);
  rest = trimmed(rest);
  if (!take(rest, "10")) return std::string(text);
  if (take(rest, "^")) {
    const std::size_t digit = rest.starts_with('-') || rest.starts_with('+') ? 1 : 0;
    return digit < rest.size() && is_digit(rest[digit]) ? plain + std::string(rest) : std::string(text);
  }
  if (take(rest, "⁻")) plain += '-';
  bool any = false;
  for (int digit = 0; digit < 10; ++digit) {
    if (!take(rest, kSuperscriptDigits[digit])) continue;
    plain += static_cast<char>('0' + digit);
    any = true;
    digit = -1;
  }
  return any ? plain + std::string(rest) : std::string(text);
}

/// Word processors and spreadsheets put typographic minus signs and spaces into numbers.
std::string normalised(std::string_view text) {
  std::string plain(text);
  for (const std::string_view minus : {"\u2212", "\u2013"}) replace_all(plain, minus, "-");
  for (const std::string_view space : {"\u00A0", "\u2009", "\u202F"}) replace_all(plain, space, " ");
  return with_plain_exponent(plain);
}

/// The unit with its prefix folded in.
std::optional<Unit> find_unit(std::string_view symbol, std::optional<Dimension> dimension) {
  for (Unit unit : kUnits) {
    if ((dimension && unit.dimension != *dimension) || !symbol.ends_with(unit.symbol)) continue;
    const std::string_view head = symbol.substr(0, symbol.size() - unit.symbol.size());
    for (const Prefix& prefix : kPrefixes) {
      if (head != prefix.symbol || (!head.empty() && !unit.takes_prefix)) continue;
      unit.exponent += prefix.exponent;
      return unit;
    }
  }
  return std::nullopt;
}

/// Parses `number` × 10^exponent by editing the exponent in the text, so that "0.53 nm" gives exactly the
/// same double as 0.53e-9.
double shifted(std::string_view number, int exponent) {
  const auto e = std::ranges::find_if(number, [](char c) { return c == 'e' || c == 'E'; });
  const long written =
      e == number.end() ? 0 : std::strtol(std::string(e + 1, number.end()).c_str(), nullptr, 10);
  const fmt::format_int power(std::clamp(written, -9999L, 9999L) + exponent);
  fmt::memory_buffer text;
  text.append(std::string_view(number.begin(), e));
  text.push_back('e');
  text.append(std::string_view(power.data(), power.size()));
  double value = 0;
  fast_float::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

/// Any unit of charge over the square or the cube of any unit of length, such as "nC/cm^2".
std::optional<Unit> density_unit(std::string_view symbol, int power) {
  const std::size_t slash = symbol.rfind('/');
  if (slash == std::string_view::npos) return std::nullopt;
  auto unit = find_unit(trimmed(symbol.substr(0, slash)), Dimension::charge);
  const std::string_view below = trimmed(symbol.substr(slash + 1));
  for (const std::string& ending :
       {std::string(kSuperscriptDigits[power]), fmt::format("^{}", power), std::to_string(power)}) {
    if (!unit || !below.ends_with(ending)) continue;
    const auto length = find_unit(below.substr(0, below.size() - ending.size()), Dimension::length);
    if (!length) break;
    unit->exponent -= power * length->exponent;
    return unit;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Unit> unit_of(std::string_view symbol, Dimension dimension) {
  if (dimension == Dimension::charge_per_area) return density_unit(symbol, 2);
  if (dimension == Dimension::charge_per_volume) return density_unit(symbol, 3);
  const Dimension whole = base_dimension(dimension);
  const std::size_t slash = symbol.rfind('/');
  if (whole == dimension || slash == std::string_view::npos) return find_unit(symbol, whole);
  auto unit = find_unit(trimmed(symbol.substr(0, slash)), whole);
  const auto length = find_unit(trimmed(symbol.substr(slash + 1)), Dimension::length);
  if (!unit || !length) return std::nullopt;
  unit->exponent -= length->exponent;
  return unit;
}

std::string_view expected_units(Dimension dimension) {
  switch (dimension) {
    case Dimension::none:
      return "a plain number";
    case Dimension::length:
      return "a length, such as 5 cm or 0.53 Å";
    case Dimension::charge:
      return "a charge, such as -2 nC or +3e";
    case Dimension::mass:
      return "a mass, such as 1 g or 4 u";
    case Dimension::time:
      return "a time, such as 2 ms or 5 min";
    case Dimension::speed:
      return "a speed, such as 3 m/s or 0.01 c";
    case Dimension::rate:
      return "a rate, such as 0.5 /s";
    case Dimension::voltage:
      return "a potential, such as 10 V";
    case Dimension::field:
      return "a field, such as 2 kV/m";
    case Dimension::force:
      return "a force, such as 3 mN";
    case Dimension::energy:
      return "an energy, such as 1 J or 5 MeV";
    case Dimension::flux:
      return "a flux in N·m²/C";
    case Dimension::charge_per_length:
      return "a charge per length, such as -2 nC/m";
    case Dimension::charge_per_area:
      return "a charge per area, such as -2 nC/m²";
    case Dimension::charge_per_volume:
      return "a charge per volume, such as -2 nC/m³";
    case Dimension::angle:
      return "an angle in degrees, such as 30";
    case Dimension::mass_per_length:
      return "a mass per length, such as 1 g/m";
    case Dimension::force_per_length:
      return "a force per length, such as 3 mN/m";
    case Dimension::energy_density:
      return "an energy density, such as 1 J/m³";
    case Dimension::energy_per_length:
      return "an energy per length, such as 1 J/m";
    case Dimension::flux_per_length:
      return "a flux per length in N·m/C";
    case Dimension::coulomb_constant:
      return "a number in N·m²/C²";
    case Dimension::magnetic_field:
      return "a magnetic field, such as 2 mT";
    case Dimension::acceleration:
      return "an acceleration, such as 9.81 m/s²";
    case Dimension::torque:
    case Dimension::torque_per_length:
      return "a torque, such as 2 mN m";
    case Dimension::dipole_moment:
    case Dimension::dipole_moment_per_length:
      return "a dipole moment, such as 3 nC m";
    case Dimension::capacitance:
      return "a capacitance, such as 5 pF";
    case Dimension::capacitance_per_length:
      return "a capacitance per length, such as 5 pF/m";
  }
  return {};
}

double checked(double value, Measure measure) {
  if (!(std::abs(value) <= kLargestValue)) {
    throw InputError(fmt::format("{} is out of range: the limit is ±{}", value, kLargestValue));
  }
  if (measure.sign == Sign::non_negative && value < 0)
    throw InputError(fmt::format("must not be negative, but is {}", value));
  if (measure.sign == Sign::positive && value <= 0)
    throw InputError(fmt::format("must be above zero, but is {}", value));
  if (measure.sign == Sign::positive && value < kSmallestPositive) {
    throw InputError(fmt::format("{} is too small: the least is {}", value, kSmallestPositive));
  }
  return value;
}

Dimension dimension_of(std::string_view text) {
  std::vector<Dimension> dimensions;
  std::ranges::transform(kUnits, std::back_inserter(dimensions), &Unit::dimension);
  std::ranges::transform(kPerLength, std::back_inserter(dimensions), &PerLength::per_length);
  dimensions.erase(std::ranges::unique(dimensions).begin(), dimensions.end());
  for (const Dimension dimension : dimensions) {
    try {
      parse_quantity(text, {dimension});
      return dimension;
    } catch (const InputError&) {
      continue;
    }
  }
  throw InputError(
      fmt::format("\"{}\" is not a number with a known unit, such as 3 nC or 2.5 kV/m", excerpt(text)));
}

double parse_quantity(std::string_view text, Measure measure) {
  return parse_quantity(text, measure, {measure.dimension, ""});
}

double parse_quantity(std::string_view text, Measure measure, const Unit& bare) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(
        fmt::format("\"{}\" {}; expected {}", excerpt(text), cause, expected_units(measure.dimension)));
  };
  constexpr std::size_t kLongest = 1000;
  if (text.size() > kLongest) throw refuse("is too long");
  // A table has millions of numbers, and nearly all are plain.
  const bool typeset = std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80 || c == '^'; });
  const std::string plain = typeset ? normalised(text) : "";
  std::string_view rest = trimmed(typeset ? plain : text);
  const bool negative = take(rest, "-");
  if (!negative) take(rest, "+");
  rest = trimmed(rest);
  if (rest == "e" && base_dimension(measure.dimension) == Dimension::charge) rest = "1e";

  double value = 0;
  const bool starts_well = !rest.empty() && (rest[0] == '.' || is_digit(rest[0]));
  const char* end = fast_float::from_chars(rest.data(), rest.data() + rest.size(), value).ptr;
  if (!starts_well || end == rest.data()) throw refuse("is not a number");
  const std::string_view number(rest.data(), end);
  const std::string_view symbol = trimmed(rest.substr(number.size()));
  if (symbol.starts_with(','))
    throw refuse("has a comma: write the decimal mark as a point, and no separators");

  const auto unit = symbol.empty() ? bare : unit_of(symbol, measure.dimension);
  if (!unit) {
    if (measure.mass > 0 && unit_of(symbol, Dimension::energy_per_length)) {
      const double energy = parse_quantity(text, {Dimension::energy_per_length});
      return checked(std::copysign(std::sqrt(2 * std::abs(energy) / measure.mass), energy), measure);
    }
    if (unit_of(symbol, under(ForceLaw::line, measure.dimension)))
      throw refuse("is per length, which needs the line law");
    throw refuse(fmt::format("has {} unit \"{}\"",
                             find_unit(symbol, {}) ? "the wrong kind of" : "the unknown", excerpt(symbol)));
  }
  if (unit->exponent != 0) value = shifted(number, unit->exponent);
  return checked((negative ? -value : value) * unit->factor, measure);
}

}  // namespace efield
