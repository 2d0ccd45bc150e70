#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scene/units/quantity.hpp"
#include "scene/units/unit_table.hpp"

namespace efield {
namespace {

enum class Style { typeset, typed };

/// A value rounded to some digits, as mantissa × 10^exponent with the mantissa from 1 to 10.
struct Decimal {
  std::string digits;
  int exponent = 0;

  Decimal(double magnitude, int count) {
    const std::string text = fmt::format("{:.{}e}", magnitude, count - 1);
    const std::size_t e = text.find('e');
    exponent = std::stoi(text.substr(e + 1));
    digits = text.substr(0, e);
    std::erase(digits, '.');
    digits.erase(std::max<std::size_t>(1, digits.find_last_not_of('0') + 1));
  }

  /// The value in units of 10^power, without an exponent.
  [[nodiscard]] std::string in_units_of(int power) const {
    const int whole = exponent - power + 1;
    if (whole <= 0) return "0." + std::string(-whole, '0') + digits;
    if (whole >= std::ssize(digits)) return digits + std::string(whole - digits.size(), '0');
    return digits.substr(0, whole) + "." + digits.substr(whole);
  }

  [[nodiscard]] std::string scientific(Style style) const {
    if (style == Style::typed) return fmt::format("{}e{}", in_units_of(exponent), exponent);
    std::string text = in_units_of(exponent) + (exponent < 0 ? "×10⁻" : "×10");
    for (const char digit : std::to_string(std::abs(exponent))) text += kSuperscriptDigits[digit - '0'];
    return text;
  }
};

/// The powers of ten that get a prefix. Rarer ones read better as an exponent.
bool has_familiar_prefix(const Unit& unit, int power) {
  if (unit.dimension == Dimension::mass) return power >= -12 && power <= 3;
  if (unit.dimension == Dimension::time) return power >= -21 && power <= 0;
  if (unit.dimension == Dimension::length) return power >= -18 && power <= 3;
  if (unit.dimension == Dimension::speed) return power >= -9 && power <= 3;
  return power >= -15 && power <= 9;
}

std::string join(std::string number, std::string_view prefix, std::string_view symbol) {
  if (symbol == "°") return number + "°";
  return symbol.empty() ? std::move(number) : fmt::format("{} {}{}", number, prefix, symbol);
}

std::string format_magnitude(double magnitude, const Unit& unit, int digits, Style style) {
  if (magnitude == 0) return join("0", "", unit.symbol);
  const Decimal value(magnitude / unit.factor, digits);
  const int exponent = value.exponent - unit.exponent;
  const bool centimetres = unit.dimension == Dimension::length && (exponent == -2 || exponent == -1);
  const int power = centimetres ? -2 : 3 * static_cast<int>(std::floor(exponent / 3.0));
  if (unit.takes_prefix && has_familiar_prefix(unit, power)) {
    const auto prefix = std::ranges::find(kPrefixes, power, &Prefix::exponent);
    return join(value.in_units_of(power + unit.exponent), prefix->symbol, unit.symbol);
  }
  const std::string_view si_prefix = unit.dimension == Dimension::mass ? "k" : "";
  const bool short_enough = value.exponent >= -3 && value.exponent <= 4;
  return join(short_enough ? value.in_units_of(0) : value.scientific(style), si_prefix, unit.symbol);
}

const Unit& unit_named(std::string_view symbol) { return *std::ranges::find(kUnits, symbol, &Unit::symbol); }

const Unit& unit_for(double magnitude, Dimension dimension) {
  if (dimension == Dimension::charge && is_particle_charge(magnitude)) return unit_named("e");
  if (dimension == Dimension::time && magnitude >= 1000 && magnitude < 1e7) {
    return unit_named(magnitude < 7200 ? "min" : "h");
  }
  return *std::ranges::find(kUnits, dimension, &Unit::dimension);
}

std::string format(double value, const Unit& unit, int digits, Style style) {
  if (!std::isfinite(value)) return "—";
  const char* minus = style == Style::typeset ? "−" : "-";
  return (value < 0 ? minus : "") + format_magnitude(std::abs(value), unit, digits, style);
}

std::string format(double value, Dimension dimension, int digits, Style style) {
  const Dimension whole = base_dimension(dimension);
  return format(value, unit_for(std::abs(value), whole), digits, style) +
         (whole == dimension || !std::isfinite(value) ? "" : "/m");
}

}  // namespace

Dimension under(ForceLaw law, Dimension dimension) {
  if (law == ForceLaw::point) return dimension;
  if (dimension == Dimension::flux) return Dimension::flux_per_length;
  const auto entry = std::ranges::find(kPerLength, dimension, &PerLength::whole);
  return entry == kPerLength.end() ? dimension : entry->per_length;
}

std::string format_quantity(double value, Dimension dimension, int digits) {
  return format(value, dimension, digits, Style::typeset);
}

std::string format_signed(double value, Dimension dimension, int digits) {
  return (value > 0 ? "+" : "") + format_quantity(value, dimension, digits);
}

std::string format_editable(double value, Dimension dimension) {
  return format(value, dimension, 6, Style::typed);
}

std::string format_electronvolts(double joules, ForceLaw law, int digits) {
  return format(joules, unit_named("eV"), digits, Style::typeset) + (law == ForceLaw::line ? "/m" : "");
}

bool is_particle_charge(double q) { return q != 0 && std::abs(q) < 1000 * kElementaryCharge; }

std::string format_energy(double joules, double q, ForceLaw law, int digits) {
  return is_particle_charge(q) ? format_electronvolts(joules, law, digits)
                               : format_quantity(joules, under(law, Dimension::energy), digits);
}

std::string format_count(std::size_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_angle(double x, double y) {
  const double tenths = std::round(std::atan2(y, x) * 1800 / std::numbers::pi);
  return fmt::format("{}{:.1f}°", tenths < 0 && tenths > -1800 ? "−" : "", std::abs(tenths) / 10);
}

double round_down_125(double value) {
  const Decimal decimal(value > 1e-300 ? std::min(value, 1e300) : 1e-300, 12);
  const int first = decimal.digits[0] - '0';
  const double scale = std::pow(10.0, std::abs(decimal.exponent));
  const int mantissa = first >= 5 ? 5 : std::min(first, 2);
  return decimal.exponent < 0 ? mantissa / scale : mantissa * scale;
}

}  // namespace efield
