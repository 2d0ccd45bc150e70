#include "physics/measure/free_body.hpp"

#include <map>
#include <numeric>

#include "physics/dynamics/constraints/link_matrix.hpp"
#include "physics/measure/energy.hpp"

namespace efield {
namespace {

FreeBody without_links(const SolvedWorld& solved, std::size_t index) {
  const World& world = solved.world;
  const Charge& charge = world.charges[index];
  FreeBody forces{.magnetic = magnetic_force(world, charge),
                  .weight = {0, -charge.mass * world.uniform.gravity, 0},
                  .velocity = charge.fixed ? glm::dvec3(0) : charge.velocity,
                  .is_pinned = charge.fixed,
                  .units = charge.units_under(world.constants.law)};
  forces.drag = -world.motion.damping * charge.mass * forces.velocity;
  const glm::dvec3 others = forces.magnetic + forces.weight;
  forces.electric = interaction_of(solved, index).force - others;
  if (glm::length(forces.electric) < 1e-14 * glm::length(others)) forces.electric = {};
  return forces;
}

/// The tension in each link, from the condition that no link's length accelerates.
std::vector<double> link_tensions(const SolvedWorld& solved) {
  const World& world = solved.world;
  std::map<ChargeId, std::size_t> member_of;
  std::vector<Double3> mobilities, accelerations, velocities;
  const auto enrol = [&](ChargeId id) {
    if (!member_of.emplace(id, mobilities.size()).second) return member_of[id];
    const Charge& charge = *world.find(id);
    const FreeBody forces = charge.fixed ? FreeBody{} : without_links(solved, world.index_of(id).value());
    const double mobility = charge.fixed ? 0 : 1 / charge.mass;
    mobilities.push_back({mobility, mobility, mobility});
    accelerations.push_back(plain(mobility * forces.net()));
    velocities.push_back(plain(world.constants.project_for_law(forces.velocity)));
    return member_of[id];
  };
  std::vector<Bar> bars;
  for (const Link link : world.links) {
    const Double3 span = plain(
        world.constants.project_for_law(world.find(link.from)->position - world.find(link.to)->position));
    bars.push_back({enrol(link.from), enrol(link.to), dot(span, span), span});
  }
  std::vector<double> tensions(bars.size()), rates(bars.size());
  if (bars.empty()) return tensions;
  LinkMatrix matrix(bars, mobilities.size());
  matrix.factorise(bars, mobilities);
  constexpr int kIterations = 3;  // which remove the error of the matrix's raised diagonal
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    std::ranges::transform(bars, rates.begin(), [&](const Bar& bar) {
      const Double3 swing = cross(bar.span, velocities[bar.a] - velocities[bar.b]);
      return bar.length2 > 0 ? dot(bar.span, accelerations[bar.a] - accelerations[bar.b]) +
                                   dot(swing, swing) / bar.length2
                             : 0;
    });
    matrix.solve(rates);
    for (std::size_t i = 0; i < bars.size(); ++i) {
      const auto& [a, b, length2, span] = bars[i];
      accelerations[a] = accelerations[a] - rates[i] * mobilities[a].x * span;
      accelerations[b] = accelerations[b] + rates[i] * mobilities[b].x * span;
      tensions[i] += rates[i] * std::sqrt(length2);
    }
  }
  return tensions;
}

}  // namespace

glm::dvec3 FreeBody::net() const {
  return std::accumulate(links.begin(), links.end(), electric + magnetic + weight + drag);
}

FreeBody free_body_of(const SolvedWorld& solved, std::size_t index) {
  const World& world = solved.world;
  const Charge& charge = world.charges[index];
  FreeBody forces = without_links(solved, index);
  if (charge.pivot) forces.weight = {};
  std::vector<double> tensions;
  for (std::size_t i = 0; i < world.links.size(); ++i) {
    const auto [from, to] = world.links[i];
    if (from != charge.id && to != charge.id) continue;
    if (tensions.empty()) tensions = link_tensions(solved);
    const glm::dvec3 span = world.constants.project_for_law(
        world.find(from == charge.id ? to : from)->position - charge.position);
    if (span != glm::dvec3(0)) forces.links.push_back(tensions[i] * glm::normalize(span));
  }
  return forces;
}

LinkReading read_link(const SolvedWorld& solved, ChargeId from, ChargeId to) {
  const World& world = solved.world;
  const Charge &first = *world.find(from), &second = *world.find(to);
  const glm::dvec3 span = world.constants.project_for_law(second.position - first.position);
  const auto electric = [&](ChargeId id) {
    return without_links(solved, world.index_of(id).value()).electric;
  };
  LinkReading reading{.length = glm::length(span),
                      .dipole_moment = 0.5 * (second.q - first.q) * span,
                      .torque = 0.5 * glm::cross(span, electric(to) - electric(from)),
                      .is_neutral = first.q == -second.q,
                      .units = (first.pivot ? second : first).units_under(world.constants.law)};
  if (glm::length(reading.torque) < 1e-12 * reading.length * glm::length(electric(to))) reading.torque = {};
  const auto link = std::ranges::find_if(world.links, [&](Link known) { return known.joins(from, to); });
  if (link != world.links.end()) reading.tension = link_tensions(solved)[link - world.links.begin()];
  if (first.fixed != second.fixed) {
    const glm::dvec3 hanging = first.fixed ? span : -span;
    reading.swing =
        glm::degrees(std::atan2(std::copysign(std::hypot(hanging.x, hanging.z), hanging.x), -hanging.y));
  }
  return reading;
}

}  // namespace efield
