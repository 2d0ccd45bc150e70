#include "physics/dynamics/constraints/body_contact.hpp"

#include <algorithm>
#include <utility>

#include "physics/dynamics/particle_system.hpp"
#include "physics/solved_world.hpp"

namespace efield {
namespace {

/// The fraction of the move at which the distance to the shape's surface falls to `radius`, or none.
std::optional<double> first_touch(const Shape& shape, glm::dvec3 start, glm::dvec3 move, double radius) {
  const double length = glm::length(move);
  const auto gap_at = [&](double share) { return glm::length(shape.offset_to(start + share * move)); };
  double share = 0, gap = gap_at(0);
  // Advancing by half the gap at a time cannot step over a surface. A charge that starts on a surface may
  // still leave it.
  constexpr int kMostAdvances = 10'000;
  for (int i = 0; i < kMostAdvances && gap - (1 - share) * length < radius && share < 1 && length > 0; ++i) {
    double clear = std::exchange(share, std::min(1.0, share + 0.5 * std::max(gap, 1e-6 * radius) / length));
    const double before = std::exchange(gap, gap_at(share));
    if (gap >= radius || gap > before) continue;
    constexpr int kBisections = 40;
    for (int j = 0; j < kBisections; ++j) {
      const double middle = 0.5 * (clear + share);
      (gap_at(middle) < radius ? share : clear) = middle;
    }
    return share;
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> landing_share(const World& world, Double3 from, Double3 to) {
  const Constants& constants = world.constants;
  const glm::dvec3 start = constants.project_for_law(to_glm(from)),
                   move = constants.project_for_law(to_glm(to - from));
  std::optional<double> first;
  for (const Body& body : world.bodies) {
    if (body.is_charged()) continue;
    if (body.is_conductor() && body.contains(start, constants.law)) return 0;
    if (const auto share = first_touch(body.shape, start, move, constants.radius))
      first = std::min(*share, first.value_or(1));
  }
  return first;
}

void add_body_rates(const World& world, const Particle& particle, PairSums& sums) {
  const Constants& constants = world.constants;
  with_law(constants.law, [&]<class Law>(Law /*law*/) {
    for (const Body& body : world.bodies) {
      const Double3 offset =
          plain(body.shape.offset_to(constants.project_for_law(to_glm(particle.position))));
      const double s2 = 1 / (dot(offset, offset) + constants.radius * constants.radius);
      const double image =
          !body.is_charged() ? kFlybyWeight * std::abs(particle.charge_to_mass * particle.strength) : 0;
      const double bound = image * Law::binding(std::sqrt(s2));
      const double omega2 = (bound + particle.flyby_term) * s2;
      sums.rate4 += omega2 * omega2;
      sums.gradient = sums.gradient +
                      omega2 * s2 * s2 * (-2 * Law::kRatePower * bound - 4 * particle.flyby_term) * offset;
    }
  });
}

}  // namespace efield
