#include "app/cli/motion_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "physics/bodies/regions.hpp"
#include "physics/dynamics/radius_advice.hpp"
#include "platform/standard_streams.hpp"
#include "scene/defaults.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// Roughly the seconds that one core takes for these steps. An estimate keeps the warnings the same on any
/// machine.
double nominal_seconds(const SolvedWorld& solved, double steps) {
  return steps *
         (1e-7 + 1e-9 * static_cast<double>(solved.charges.totals.movers * solved.world.charges.size()));
}

/// Drag takes energy away, a region's electric field has no potential, and a test charge draws on the energy
/// of moving sources without slowing them.
bool keeps_energy(const World& world) {
  const auto any_free = [&](bool test) {
    return std::ranges::any_of(world.charges,
                               [&](const Charge& charge) { return !charge.fixed && charge.test == test; });
  };
  return world.motion.damping == 0 && !has_electric_region(world) && !(any_free(true) && any_free(false));
}

void warn_of_landings(const Landings& landings) {
  constexpr std::size_t kMostNamed = 10;
  for (std::size_t i = 0; i < std::min(landings.size(), kMostNamed); ++i) {
    print_warning(fmt::format("charges[{}] reached a conductor after {} at {}, and stayed pinned there",
                              landings[i].charge_index, format_quantity(landings[i].time, Dimension::time, 4),
                              format_quantity(glm::length(landings[i].velocity), Dimension::speed, 4)));
  }
  if (landings.size() > kMostNamed)
    print_warning(fmt::format("{} more of the charges reached a conductor",
                              format_count(landings.size() - kMostNamed)));
}

}  // namespace

MotionWarnings::MotionWarnings(SolvedWorld start, double time) : start_(std::move(start)), time_(time) {
  const World& world = start_.world;
  const StepPlan plan = plan_steps(world);
  if (plan.fixed_step > 0) warn_if_slow(world, std::abs(time) / plan.fixed_step);
  if (plan.precision == ForcePrecision::single_fixed)
    warn_if_unresolved(world, find_unresolved_pair(world, float_units(world)));
}

void MotionWarnings::observe(const Integrator& integrator) {
  const World& world = integrator.checkpoint();
  if (!said_unresolved_) warn_if_unresolved(world, integrator.unresolved_pair(world));
  // The first few adaptive steps say little of the rest.
  const auto steps = static_cast<double>(integrator.steps());
  if (integrator.plan().fixed_step == 0 && nominal_seconds(start_, steps) > 0.2)
    warn_if_slow(world, steps * time_ / integrator.time());
}

void MotionWarnings::observe(const Energies& energies) {
  lowest_energy_ = std::min(lowest_energy_, energies.kinetic + energies.potential);
  highest_energy_ = std::max(highest_energy_, energies.kinetic + energies.potential);
}

void MotionWarnings::warn_if_slow(const World& world, double steps) {
  constexpr double kSlowSeconds = 2;
  if (said_slow_ || nominal_seconds(start_, steps) < kSlowSeconds) return;
  const auto advice = advise_on_radius(world);
  if (advice)
    print_warning(fmt::format("this run is slow because {}; set constants.radius", advice->reason()));
  said_slow_ = advice.has_value();
}

void MotionWarnings::warn_if_unresolved(const World& world, const std::optional<UnresolvedPair>& pair) {
  if (pair)
    print_warning(
        fmt::format("charges[{}] and charges[{}] {}", pair->first, pair->second, pair->fault_in(world)));
  said_unresolved_ = pair.has_value();
}

void MotionWarnings::warn_if_energy_is_lost(const SolvedWorld& end) {
  const World& world = start_.world;
  if (world.charges.size() > kMostChargesWithEnergy || !keeps_energy(world)) return;
  const std::vector<Interaction> interactions = all_interactions(start_);
  const Energies first{kinetic_energy(world), potential_energy(world, interactions)},
      last = measure_energies(end);
  observe(first), observe(last);
  // The total may be zero by a choice of origin, so the work of the forces across the scene counts too.
  double force = 0;
  for (std::size_t i = 0; i < interactions.size(); ++i)
    force += world.charges[i].fixed ? 0 : glm::length(interactions[i].force);
  const double scale = std::max({std::abs(first.kinetic + first.potential), first.kinetic, last.kinetic,
                                 force * bounds_of(world).extent()});
  if (const double change = highest_energy_ - lowest_energy_; change > 0.01 * scale && scale > 0) {
    const Dimension energy = under(start_.particle_units(), Dimension::energy);
    print_warning(fmt::format(
        "the total energy of {} is kept only to {}; use a shorter time step or a larger radius",
        format_quantity(first.kinetic + first.potential, energy), format_quantity(change, energy)));
  }
}

void MotionWarnings::finish(const Integrator& integrator, const SolvedWorld& end) {
  const double radius = end.charges.sources.radius;
  if (integrator.extremes().closest2 < radius * radius || has_overlap(start_.world) ||
      has_overlap(end.world)) {
    print_warning(fmt::format("charges overlap, so the result depends on their radius of {}",
                              format_quantity(radius, Dimension::length)));
  }
  if (const double speed = std::sqrt(std::max(end.charges.totals.top_speed2, integrator.extremes().fastest2));
      speed > 0.1 * kSpeedOfLight)
    print_warning(
        fmt::format("a charge reaches {:.2g} c, and relativity is not modelled", speed / kSpeedOfLight));
  if (start_.charges.totals.movers == 0) return print_warning("no charge is free to move");
  warn_of_landings(integrator.checkpoint_landings());
  if (integrator.checkpoint_landings().empty()) warn_if_energy_is_lost(end);
}

}  // namespace efield
