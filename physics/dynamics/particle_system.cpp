#include "physics/dynamics/particle_system.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/dynamics/close_approach.hpp"
#include "physics/dynamics/time_scales.hpp"
#include "physics/dynamics/unresolved_pair.hpp"
#include "physics/solved_world.hpp"

namespace efield {
namespace {

// Up to this many pairs, double precision and adaptive steps still play smoothly on a laptop.
constexpr std::size_t kMostAdaptivePairs = 65536;
// Up to this many, a step in double precision takes the CPU some tens of milliseconds.
constexpr std::size_t kMostDoublePairs = kLargestSmallScene * kLargestSmallScene;
constexpr double kAccuracy = 1e-3;

/// The centre and radius of the main group of charges. They are medians, to ignore the few flung far away.
struct Bulk {
  glm::dvec3 centre{0};
  double size = 0;
};

double median(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

Bulk bulk_of(const World& world) {
  Bulk bulk{.size = world.constants.radius};
  if (world.charges.empty()) return bulk;
  constexpr std::size_t kSample = 1024;
  const std::size_t stride = world.charges.size() / kSample + 1;
  const auto median_of = [&](const auto& measure) {
    std::vector<double> values;
    for (std::size_t i = 0; i < world.charges.size(); i += stride)
      values.push_back(measure(world.constants.project_for_law(world.charges[i].position)));
    return median(values);
  };
  for (int axis = 0; axis < 3; ++axis) bulk.centre[axis] = median_of([&](glm::dvec3 at) { return at[axis]; });
  bulk.size = std::max(bulk.size, median_of([&](glm::dvec3 at) { return glm::distance(at, bulk.centre); }));
  return bulk;
}

/// A step that covers 0.1 radian of the fastest oscillation that the scene allows, such as that of two
/// overlapping charges, or of one charge inside the whole cloud.
double safe_fixed_step(const World& world) {
  const TimeScaleEstimate estimate(world);
  double largest_q = 0;
  double gross_q = 0;
  double charge_to_mass = 0;
  double speed2 = 0;
  for (const Charge& charge : world.charges) {
    largest_q = std::max(largest_q, std::abs(charge.source_q()));
    gross_q += std::abs(charge.source_q());
    if (charge.fixed) continue;
    charge_to_mass = std::max(charge_to_mass, std::abs(charge.q) / charge.mass);
    speed2 = std::max(speed2, estimate.speed2(charge));
  }
  const double a = world.constants.radius;
  const double stiffness = world.constants.coupling() * charge_to_mass;
  const auto slope_within = [&](double radius) {
    return unit_field(world.constants.law, 0, radius * radius).field;
  };
  const double pair = stiffness * 2 * largest_q * slope_within(a);
  const double cloud = stiffness * 0.5 * gross_q * slope_within(bulk_of(world).size);
  const double crossing = stiffness * largest_q > 0 || !world.bodies.empty() ? 0.04 * speed2 / (a * a)
                                                                             : 0;  // half a radius a step
  const double rate2 = std::max({pair, cloud, crossing, world.motion.damping * world.motion.damping,
                                 std::pow(3 * estimate.steady_rate(), 2)});
  constexpr double kFreeFlightStep = 1e30;
  return rate2 > 0 ? 0.1 / std::sqrt(rate2) : kFreeFlightStep;
}

std::size_t count_movers(const World& world) {
  return std::ranges::count_if(world.charges, [](const Charge& charge) { return !charge.fixed; });
}

}  // namespace

StepPlan plan_steps(const World& world) {
  const std::uint64_t pairs = std::uint64_t{count_movers(world)} * world.charges.size();
  if (pairs <= kMostAdaptivePairs)
    return {ForcePrecision::double_adaptive, world.motion.time_step.value_or(0)};
  const double step = world.motion.time_step ? *world.motion.time_step : safe_fixed_step(world);
  if (pairs <= kMostDoublePairs && find_unresolved_pair(world, float_units(world)))
    return {ForcePrecision::double_adaptive, step, true};
  return {ForcePrecision::single_fixed, step};
}

FloatUnits float_units(const World& world) {
  double largest = 0;
  for (const Charge& charge : world.charges)
    largest = std::max(largest, std::abs(world.constants.strength_of(charge.source_q())));
  if (largest == 0) largest = 1;
  const Bulk bulk = bulk_of(world);
  // A float cannot resolve a smaller distance anyway, and this floor keeps r⁻³ finite.
  constexpr double kLeastRadius = 1e-10;
  const double radius = std::max(world.constants.radius / bulk.size, kLeastRadius);
  const ForceLaw law = world.constants.law;
  return {plain(bulk.centre),
          1 / bulk.size,
          1 / largest,
          largest / bulk.size / (law == ForceLaw::line ? 1 : bulk.size),
          static_cast<float>(radius * radius),
          law};
}

double mean_spacing(const World& world) {
  // Half of the charges lie within the bulk's radius.
  return bulk_of(world).size * std::sqrt(2 * std::numbers::pi / static_cast<double>(world.charges.size()));
}

WorldParticles gather_particles(const World& world, ForcePrecision precision) {
  const TimeScaleEstimate estimate(world);
  WorldParticles gathered;
  ParticleSystem& system = gathered.system;
  system.particles.reserve(world.charges.size());
  for (const bool fixed : {false, true}) {
    for (std::size_t i = 0; i < world.charges.size(); ++i) {
      const Charge& charge = world.charges[i];
      if (charge.fixed != fixed) continue;
      Particle particle{.position = plain(charge.position),
                        .strength = world.constants.coupling() * charge.source_q(),
                        .charge = static_cast<std::uint32_t>(i),
                        .sign = sign_of(charge)};
      if (!fixed) {
        particle.velocity = plain(charge.velocity);
        particle.charge_to_mass = charge.q / charge.mass;
        particle.flyby_term = kFlybyWeight * estimate.speed2(charge);
        ++system.movers;
      }
      system.particles.push_back(particle);
      gathered.charge_index.push_back(i);
    }
  }
  system.radius = world.constants.radius;
  system.law = world.constants.law;
  system.damping = world.motion.damping;
  if (const auto& walls = world.motion.walls)
    system.walls = {walls->low.x, walls->low.y, walls->high.x, walls->high.y};
  if (world.uniform != Uniform{}) system.applied = applied_fields(world.uniform);
  system.precision = precision;
  system.units = float_units(world);
  // With many moving charges the errors in the total energy average out, so the steps may be longer.
  system.control.accuracy = kAccuracy * std::max(1.0, std::sqrt(static_cast<double>(system.movers) / 8));
  if (system.pairs() <= kMostAdaptivePairs) system.control.accuracy /= close_approach_refinement(world);
  system.control.least_rate =
      std::max(system.control.least_rate, system.control.accuracy * kStepsPerDampingTime * system.damping);
  return gathered;
}

}  // namespace efield
