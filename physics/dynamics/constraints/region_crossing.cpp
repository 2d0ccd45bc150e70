#include "physics/dynamics/constraints/region_crossing.hpp"

#include <glm/common.hpp>

#include "physics/conversions.hpp"

namespace efield {

double share_in_present_fields(const Linkage::Member& member, double length, double damping,
                               const RegionEdges& edges, const WallBox& walls) {
  const auto flight = [&](double share) {
    const BorisStep trial(share * length, damping);
    return member.position +
           trial.length() * trial.first_kick(member.velocity, member.acceleration, member.gyration);
  };
  if (!walls.holds(member.position) || walls.holds(flight(1)))
    return edges.first_change([&](double share) { return glm::dvec2(to_glm(flight(share))); });

  double to_wall = 0, beyond = 1;
  constexpr int kBisections = 40;
  for (int i = 0; i < kBisections; ++i) {
    const double middle = 0.5 * (to_wall + beyond);
    (walls.holds(flight(middle)) ? to_wall : beyond) = middle;
  }
  // A member that is at the wall already bounces off it or slides along it, much as its mirror image does.
  constexpr double kAtOnce = 1e-6;
  const double limit = to_wall > kAtOnce ? to_wall : 1;
  return limit * edges.first_change([&](double share) {
    const glm::dvec2 point = to_glm(flight(share * limit));
    return 2.0 * glm::clamp(point, {walls.low_x, walls.low_y}, {walls.high_x, walls.high_y}) - point;
  });
}

}  // namespace efield
