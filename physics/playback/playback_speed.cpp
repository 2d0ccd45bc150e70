#include "physics/playback/playback_speed.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "physics/dynamics/time_scales.hpp"
#include "physics/measure/energy.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// The time that the charge takes to move a noticeable distance. That distance is the one to its nearest
/// neighbour, clamped to a range set by the view.
double time_to_move(const World& world, const View& view, const Charge& charge,
                    const std::optional<SolvedWorld>& constrained) {
  // A pendulum keeps its pace, however hard it is pushed at first.
  for (const Link link : world.links) {
    if (world.uniform.gravity == 0 || (link.from != charge.id && link.to != charge.id)) continue;
    if (const Charge* other = world.find(link.from == charge.id ? link.to : link.from); other->pivot)
      return std::sqrt(glm::distance(charge.position, other->position) / std::abs(world.uniform.gravity));
  }
  glm::dvec3 force{0};
  double gross_force = 0;
  double nearest = HUGE_VAL;
  for (const Charge& other : world.charges) {
    if (&other == &charge || other.source_q() == 0) continue;
    const glm::dvec3 pair = pair_interaction(world.constants, charge, other).force;
    force += pair;
    gross_force = std::max(gross_force, glm::length(pair));
    nearest =
        std::min(nearest, glm::length(world.constants.project_for_law(charge.position - other.position)));
  }
  if (constrained) {
    force = interaction_of(*constrained, world.index_of(charge.id).value()).force;
    gross_force = std::max(gross_force, charge.mass * std::abs(world.uniform.gravity));
  }
  const double distance = std::clamp(nearest, view.height / 24, view.height / 4);
  // A charge in equilibrium will feel a good part of its largest single force as soon as anything moves.
  const double acceleration = std::max(glm::length(force), 0.25 * gross_force) / charge.mass;
  const double coasting = distance / glm::length(world.constants.project_for_law(charge.velocity));
  const double falling = std::sqrt(0.5 * distance / acceleration);
  const double creeping = 0.25 * distance * world.motion.damping / acceleration;
  return std::min(coasting, acceleration > 0 ? std::max(falling, creeping) : HUGE_VAL);
}

}  // namespace

double default_playback_speed(const World& world, const View& view, const SolvedWorld& earlier) {
  const auto constrained = is_constrained(world) ? std::optional(solve_world(world, earlier)) : std::nullopt;
  std::vector<const Charge*> movers;
  for (const Charge& charge : world.charges) {
    if (!charge.fixed) movers.push_back(&charge);
  }
  // Charges that have left the picture should not set the speed for those still in it.
  const auto gone = [&](const Charge* charge) {
    return glm::length(world.constants.project_for_law(charge->position - view.centre)) > 2 * view.height;
  };
  if (!std::ranges::all_of(movers, gone)) std::erase_if(movers, gone);

  constexpr std::size_t kMostPairs = 400'000;
  const std::size_t samples = std::clamp<std::size_t>(kMostPairs / (world.charges.size() + 1), 4, 64);
  std::vector<double> times;
  for (std::size_t i = 0; i < movers.size(); i += (movers.size() + samples - 1) / samples) {
    if (const double time = time_to_move(world, view, *movers[i], constrained); std::isfinite(time))
      times.push_back(time);
  }
  if (times.empty()) return 1;
  // The fastest charges set the speed, except for the fastest eighth, which may be a few close pairs.
  std::ranges::sort(times);
  return round_down_125(std::clamp(1.4 * times[times.size() / 8], 1e-30, 1e20));
}

}  // namespace efield
