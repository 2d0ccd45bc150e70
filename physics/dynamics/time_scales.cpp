#include "physics/dynamics/time_scales.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "physics/conversions.hpp"
#include "scene/defaults.hpp"

namespace efield {

TimeScaleEstimate::TimeScaleEstimate(const World& world) : world_(world) {
  if (!is_constrained(world)) return;
  extent_ = std::max(bounds_of(world).extent(), world.constants.radius);
  if (const auto& walls = world.motion.walls)
    extent_ = std::max(extent_, glm::distance(walls->low, walls->high));
  const bool line = world.constants.law == ForceLaw::line;
  // Under the line law only differences between held potentials make a field.
  double lowest = line ? HUGE_VAL : 0, highest = -lowest;
  voltage_ = glm::length(world.uniform.field) * extent_;
  for (const Body& body : world.bodies) {
    if (body.potential) {
      lowest = std::min(lowest, *body.potential), highest = std::max(highest, *body.potential);
    } else if (body.shape.is<Plane>()) {
      voltage_ += 4 * std::numbers::pi * world.constants.coupling() * std::abs(body.density) * extent_;
    } else {
      voltage_ += 4 * world.constants.coupling() * std::abs(body.q) /
                  (line ? 1 : std::max(body.diagonal().length(), world.constants.radius));
    }
  }
  for (const Body& region : world.regions)
    voltage_ += glm::length(region.fields.electric) * region.diagonal().length();
  voltage_ += std::max(highest - lowest, 0.0);
}

double TimeScaleEstimate::speed2(const Charge& charge) const {
  const double gained =
      2 * (std::abs(charge.q) / charge.mass * voltage_ + std::abs(world_.uniform.gravity) * extent_);
  // With drag, the speed is capped at the terminal speed for a force that delivers this energy over a
  // hundredth of the scene.
  const double terminal = gained > 0 ? 50 * gained / (extent_ * world_.motion.damping) : 0;
  return glm::dot(charge.velocity, charge.velocity) + std::min(gained, terminal * terminal);
}

double TimeScaleEstimate::steady_rate() const {
  double rate = 0;
  const AppliedFields applied = applied_fields(world_.uniform);
  if (!is_constrained(world_)) return rate;
  const auto& walls = world_.motion.walls;
  double region_bz = 0, largest_region = 0;
  for (const Body& region : world_.regions) {
    region_bz = std::max(region_bz, std::abs(region.fields.bz));
    largest_region = std::max(largest_region, region.diagonal().length());
  }
  for (const Charge& charge : world_.charges) {
    if (charge.fixed) continue;
    const double magnetic = glm::length(to_glm(applied.at(plain(charge.position)).magnetic)) + region_bz;
    rate = std::max(rate, std::abs(charge.q) * magnetic / charge.mass);
    if (largest_region > 0) rate = std::max(rate, 0.3 * std::sqrt(speed2(charge)) / largest_region);
    if (walls)
      rate = std::max(rate, 0.3 * std::sqrt(speed2(charge)) /
                                std::min(walls->high.x - walls->low.x, walls->high.y - walls->low.y));
  }
  for (const Link link : world_.links) {
    const Charge &from = *world_.find(link.from), &to = *world_.find(link.to);
    const double length = glm::length(world_.constants.project_for_law(from.position - to.position));
    const double speed = std::sqrt((from.fixed ? 0 : speed2(from)) + (to.fixed ? 0 : speed2(to)));
    if (length > 0) rate = std::max(rate, 0.5 * speed / length);
  }
  return rate;
}

}  // namespace efield
