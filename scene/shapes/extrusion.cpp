#include "scene/shapes/extrusion.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>

namespace efield {

double Extrusion::reach_along(glm::dvec3 direction) const {
  double reach = -HUGE_VAL;
  for (const glm::dvec2 corner : outline.corners)
    reach = std::max(reach, glm::dot(corner, glm::dvec2(direction)));
  return reach + 0.5 * depth * std::abs(direction.z);
}

std::vector<std::array<glm::dvec2, 4>> trapezoids_of(const Outline& polygon) {
  return trapezoids_within(polygon.sides());
}

// Sweeps a line upwards. A trapezoid lasts for as long as the same two sides face each other.
std::vector<std::array<glm::dvec2, 4>> trapezoids_within(std::span<const Side> sides) {
  if (std::ranges::all_of(sides, [](const Side& side) { return side.length() == 0; })) return {};
  const Side longest = std::ranges::max(sides, {}, &Side::length);
  const glm::dvec2 up = -longest.normal(), along(up.y, -up.x);
  const auto height = [&](glm::dvec2 point) { return glm::dot(point - longest.from, up); };
  const auto cut = [&](std::size_t side, double level) {
    const double from = height(sides[side].from), to = height(sides[side].to);
    return sides[side].at(std::clamp((level - from) / (to - from), 0.0, 1.0));
  };
  std::vector<double> levels(sides.size());
  std::ranges::transform(sides, levels.begin(), height, &Side::from);
  std::ranges::sort(levels);
  const auto are_level = [&](double a, double b) { return b - a < 1e-10 * longest.length(); };
  levels.erase(std::ranges::unique(levels, are_level).begin(), levels.end());

  std::vector<std::array<glm::dvec2, 4>> trapezoids;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> open;
  for (std::size_t band = 1; band < levels.size(); ++band) {
    const double low = levels[band - 1], high = levels[band], middle = 0.5 * (low + high);
    std::vector<std::size_t> crossed;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if ((height(sides[i].from) < middle) != (height(sides[i].to) < middle)) crossed.push_back(i);
    }
    std::ranges::sort(crossed, {},
                      [&](std::size_t i) { return glm::dot(cut(i, middle) - longest.from, along); });
    decltype(open) still_open;
    for (std::size_t i = 1; i < crossed.size(); i += 2) {
      const std::pair pair(crossed[i - 1], crossed[i]);
      const std::size_t index = open.contains(pair) ? open[pair] : trapezoids.size();
      if (index == trapezoids.size()) trapezoids.push_back({cut(pair.first, low), cut(pair.second, low)});
      trapezoids[index][2] = cut(pair.second, high), trapezoids[index][3] = cut(pair.first, high);
      still_open[pair] = index;
    }
    open = std::move(still_open);
  }
  return trapezoids;
}

}  // namespace efield
