#include "physics/dynamics/unresolved_pair.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "physics/conversions.hpp"
#include "physics/measure/energy.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

constexpr double kForceTolerance = 1e-3;

/// How much rounding can change the distance between two charges near this one. The units also soften the
/// force within their own radius, where that is the larger.
double rounding_at(const World& world, const FloatUnits& units, const Charge& charge) {
  const double softening = std::sqrt(static_cast<double>(units.radius2)) / units.per_length;
  return 0x1p-24 * glm::length(world.constants.project_for_law(charge.position - to_glm(units.origin))) +
         std::max(0.0, softening - world.constants.radius);
}

/// The share of a charge's velocity, relative to the source, that the source changes as they pass. At most 1.
double deflection(const World& world, const Charge& charge, const Charge& source, double distance) {
  const glm::dvec3 velocity = charge.velocity - (source.fixed ? glm::dvec3(0) : source.velocity);
  const double work = glm::length(pair_interaction(world.constants, charge, source).force) * distance;
  return work > 0 ? std::min(1.0, 2 * work / (charge.mass * glm::dot(velocity, velocity))) : 0;
}

}  // namespace

std::string UnresolvedPair::percent() const {
  return error < 0.1 ? fmt::format("{:.2g}%", 100 * error)
                     : fmt::format("{:.0f}%", 100 * std::min(error, 1.0));
}

std::string UnresolvedPair::fault_in(const World& world) const {
  const glm::dvec3 at = world.charges[first].position;
  return fmt::format(
      "near ({}, {}) are too close together for the single precision of a scene this large: the force "
      "between "
      "them may be off by {}",
      format_quantity(at.x, Dimension::length), format_quantity(at.y, Dimension::length), percent());
}

std::optional<UnresolvedPair> find_unresolved_pair(const World& world, const FloatUnits& units) {
  const Constants& constants = world.constants;
  // The force goes as 1/r², so its error is twice that of the distance.
  const auto reach_of = [&](const Charge& charge) {
    return 2 * rounding_at(world, units, charge) / kForceTolerance;
  };
  // Neighbours are sought along a direction across which no row or lattice is likely to lie.
  const auto key_of = [&](const Charge& charge) {
    return glm::dot(constants.project_for_law(charge.position), glm::dvec3(0.7373, 0.5657, 0.3691));
  };
  std::vector<std::pair<double, std::size_t>> movers;
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    const Charge& charge = world.charges[i];
    if (!charge.fixed && reach_of(charge) > constants.radius) movers.emplace_back(key_of(charge), i);
  }
  std::ranges::sort(movers);

  std::optional<UnresolvedPair> worst;
  constexpr int kEnoughPairs = 1000;
  int found = 0;
  for (std::size_t i = 0; i < world.charges.size() && !movers.empty() && found < kEnoughPairs; ++i) {
    const Charge& source = world.charges[i];
    const double key = key_of(source), reach = reach_of(source);
    for (auto near = std::ranges::lower_bound(movers, std::pair(key - reach, std::size_t{0}));
         near != movers.end() && near->first < key + reach; ++near) {
      const Charge& mover = world.charges[near->second];
      const double distance = std::max(
          glm::length(constants.project_for_law(mover.position - source.position)), constants.radius);
      const double error = kForceTolerance * reach / distance;
      if (error <= kForceTolerance || error * deflection(world, mover, source, distance) <= kForceTolerance)
        continue;
      ++found;
      if (!worst || error > worst->error)
        worst = {std::min(i, near->second), std::max(i, near->second), error};
    }
  }
  return worst;
}

}  // namespace efield
