#include "figure/draw/colour.hpp"

#include <algorithm>
#include <cmath>
#include <glm/vec3.hpp>
#include <numbers>
#include <vector>

namespace efield {
namespace {

std::uint8_t encode_srgb(double linear) {
  const double value = std::clamp(linear, 0.0, 1.0);
  return static_cast<std::uint8_t>(
      std::lround(255 * (value < 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055)));
}

Colour from_oklab(glm::dvec3 lab) {
  const double l = std::pow(lab.x + 0.3963377774 * lab.y + 0.2158037573 * lab.z, 3);
  const double m = std::pow(lab.x - 0.1055613458 * lab.y - 0.0638541728 * lab.z, 3);
  const double s = std::pow(lab.x - 0.0894841775 * lab.y - 1.2914855480 * lab.z, 3);
  return {encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

}  // namespace

ColourMap make_colour_map(std::initializer_list<Oklch> stops) {
  std::vector<glm::dvec3> points;
  for (const Oklch& stop : stops) {
    const double hue = stop.hue * std::numbers::pi / 180;
    points.emplace_back(stop.lightness, stop.chroma * std::cos(hue), stop.chroma * std::sin(hue));
  }
  // A Catmull-Rom spline: straight pieces would show their joints as bright rings.
  points.insert(points.begin(), 2.0 * points[0] - points[1]);
  points.push_back(2.0 * points.back() - points[points.size() - 2]);
  ColourMap map;
  const auto pieces = static_cast<double>(stops.size() - 1);
  for (std::size_t i = 0; i < map.size(); ++i) {
    const double along = pieces * static_cast<double>(i) / static_cast<double>(map.size() - 1);
    const double piece = std::min(std::floor(along), pieces - 1);
    const double t = along - piece;
    const glm::dvec3* p = &points[static_cast<std::size_t>(piece)];
    map[i] = from_oklab(p[1] + 0.5 * t *
                                   (p[2] - p[0] +
                                    t * (2.0 * p[0] - 5.0 * p[1] + 4.0 * p[2] - p[3] +
                                         t * (3.0 * (p[1] - p[2]) + p[3] - p[0]))));
  }
  return map;
}

}  // namespace efield
