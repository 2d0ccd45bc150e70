#include "physics/measure/sharp_tips.hpp"

#include <algorithm>
#include <numbers>

#include "physics/bodies/contact.hpp"

namespace efield {
namespace {

/// Adds the directions, as angles, in which sides leave a corner that is within `tolerance` of `point`.
void add_directions_from(glm::dvec2 point, double tolerance, std::span<const Side> sides,
                         std::vector<double>& angles) {
  for (const Side& side : sides) {
    for (const auto& [from, to] : {std::pair{side.from, side.to}, {side.to, side.from}}) {
      if (from != to && glm::distance(from, point) <= tolerance)
        angles.push_back(std::atan2(to.y - from.y, to.x - from.x));
    }
  }
}

/// The widest angle between neighbouring directions.
double widest_opening(std::vector<double> angles) {
  std::ranges::sort(angles);
  double widest = angles.front() + 2 * std::numbers::pi - angles.back();
  for (std::size_t i = 1; i < angles.size(); ++i) widest = std::max(widest, angles[i] - angles[i - 1]);
  return widest;
}

}  // namespace

bool meets_at_sharp_tip(const World& world, std::size_t body) {
  // Between two plates the error is 1.5e-4 with this much open space round the tip, and 7e-3 with 270°.
  constexpr double kWidestOpening = 1.25 * std::numbers::pi;
  const Side box = world.bodies[body].diagonal();
  const Outline own = world.bodies[body].shape.outline();
  const std::vector<Side> own_sides = own.sides();
  const double tolerance = kContactTolerance * box.length();
  std::vector<Side> other_sides;
  for (std::size_t i = 0; i < world.bodies.size(); ++i) {
    const Body& other = world.bodies[i];
    if (i != body && other.is_conductor() && come_within(world.bodies[body], other, tolerance))
      std::ranges::copy(other.shape.outline().sides(), std::back_inserter(other_sides));
  }
  return std::ranges::any_of(own.corners, [&](glm::dvec2 corner) {
    std::vector<double> angles;
    add_directions_from(corner, tolerance, other_sides, angles);
    if (angles.empty()) return false;
    add_directions_from(corner, tolerance, own_sides, angles);
    return widest_opening(std::move(angles)) > kWidestOpening;
  });
}

}  // namespace efield
