#include "physics/dynamics/radius_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "physics/dynamics/particle_system.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// The rate of the quickest pair, which sets the adaptive step, up to a factor.
double quickest_pair_rate(const World& world) {
  const Constants& constants = world.constants;
  double rate2 = 0;
  for (const Charge& charge : world.charges) {
    if (charge.fixed) continue;
    for (const Charge& other : world.charges) {
      if (&other == &charge) continue;
      const glm::dvec3 offset = constants.project_for_law(charge.position - other.position);
      const double softened2 = glm::dot(offset, offset) + constants.radius * constants.radius;
      rate2 = std::max(rate2, std::abs(charge.q * other.source_q()) / charge.mass *
                                  unit_field(constants.law, softened2, 0).field);
    }
  }
  return std::sqrt(rate2);
}

}  // namespace

std::string RadiusAdvice::reason() const {
  return fmt::format(
      "the charges' radius of {} makes the time step about {} times shorter than a radius of {} would",
      format_quantity(present, Dimension::length),
      format_count(static_cast<std::size_t>(round_down_125(std::min(speed_up, 1e18)))),
      format_quantity(better, Dimension::length));
}

std::optional<RadiusAdvice> advise_on_radius(const World& world) {
  if (world.motion.time_step) return std::nullopt;
  const double radius = world.constants.radius, step = plan_steps(world).fixed_step;
  World softer = world;
  softer.constants.radius = round_down_125(step > 0 ? 0.5 * mean_spacing(world) : 30 * radius);
  const double speed_up = step > 0 ? plan_steps(softer).fixed_step / step
                                   : quickest_pair_rate(world) / quickest_pair_rate(softer);
  if (!(speed_up >= 10)) return std::nullopt;
  return RadiusAdvice{radius, softer.constants.radius, speed_up};
}

}  // namespace efield
