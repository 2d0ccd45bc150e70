#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

namespace efield {

/// sRGB, with straight alpha.
struct Colour {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  [[nodiscard]] constexpr Colour faded(double opacity) const {
    return {r, g, b, static_cast<std::uint8_t>(a * opacity)};
  }
  bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

constexpr Colour mixed(Colour from, Colour to, double share) {
  const auto mix = [share](int a, int b) { return static_cast<std::uint8_t>(a + share * (b - a)); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}
constexpr Colour darker(Colour colour, double share) { return mixed(colour, {0, 0, 0, colour.a}, share); }
constexpr Colour lighter(Colour colour, double share) {
  return mixed(colour, {255, 255, 255, colour.a}, share);
}

/// A colour in Ottosson's Oklab space, where equal distances look like equal differences. Hue is in degrees.
struct Oklch {
  double lightness, chroma, hue;
};

using ColourMap = std::array<Colour, 256>;

/// A smooth map through evenly spaced stops.
ColourMap make_colour_map(std::initializer_list<Oklch> stops);

}  // namespace efield
