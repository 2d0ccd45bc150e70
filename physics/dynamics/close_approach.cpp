#include "physics/dynamics/close_approach.hpp"

#include <algorithm>
#include <cmath>

#include "physics/measure/energy.hpp"

namespace efield {
namespace {

struct Orbit {
  double energy = 0;  ///< The size of its total energy, or half of that if the partner has an orbit too.
  double depth = 0;   ///< The size of its potential energy at closest approach. Zero if it is not foreseen.
};

/// The two-body orbit of a free charge about the charge that acts most strongly on it.
Orbit orbit_of(const World& world, const Charge& charge) {
  const Charge* partner = nullptr;
  double strongest = 0, gross = 0;
  for (const Charge& other : world.charges) {
    const double force = glm::length(pair_interaction(world.constants, charge, other).force);
    gross += force;
    if (force > strongest) strongest = force, partner = &other;
  }
  if (partner == nullptr) return {};
  const bool recoils = !partner->fixed && !charge.test;
  const double mass = recoils ? 1 / (1 / charge.mass + 1 / partner->mass) : charge.mass;
  const glm::dvec3 velocity = charge.velocity - (partner->fixed ? glm::dvec3(0) : partner->velocity);
  const double energy = 0.5 * mass * glm::dot(velocity, velocity) +
                        pair_interaction(world.constants, charge, *partner).potential_energy;
  const double own_energy = (recoils ? 0.5 : 1) * std::abs(energy);
  const double attraction = -world.constants.coupling() * charge.q * partner->q;
  const bool linked = std::ranges::any_of(
      world.links, [&](Link link) { return link.from == charge.id || link.to == charge.id; });
  if (attraction < 0 || strongest < 0.9 * gross || linked) return {own_energy};
  const glm::dvec3 sweep = glm::cross(charge.position - partner->position, velocity);
  const double semi_latus = mass * glm::dot(sweep, sweep) / attraction;
  const double eccentricity = std::sqrt(std::max(0.0, 1 + 2 * energy * semi_latus / attraction));
  return {own_energy, attraction / std::max(semi_latus / (1 + eccentricity), world.constants.radius)};
}

}  // namespace

double close_approach_refinement(const World& world) {
  // Under the line law the depth grows only as a logarithm, and with drag there is no energy to keep.
  if (world.constants.law == ForceLaw::line || world.motion.damping > 0) return 1;
  double energy = 0, depth = 0;
  for (const Charge& charge : world.charges) {
    if (charge.fixed) continue;
    const Orbit orbit = orbit_of(world, charge);
    energy += orbit.energy;
    depth = std::max(depth, orbit.depth);
  }
  // The error goes as the depth times the square of the step. At this depth it is 10⁻⁴ of the energy.
  constexpr double kPlainDepth = 100, kMostRefinement = 30;
  return depth > kPlainDepth * energy ? std::min(std::sqrt(depth / (kPlainDepth * energy)), kMostRefinement)
                                      : 1;
}

}  // namespace efield
