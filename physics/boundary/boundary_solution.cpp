#include "physics/boundary/boundary_solution.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "physics/conversions.hpp"

namespace efield {
namespace {

/// The index of the innermost conductor around a point.
std::optional<std::size_t> innermost_conductor(const BoundarySolution& solution, glm::dvec3 point) {
  const BodyTopology& topology = *solution.topology;
  std::optional<std::size_t> found;
  for (std::size_t i = topology.first_conductor(); i < solution.bodies.size(); ++i) {
    if ((!found || topology.depth_of(i) > topology.depth_of(*found)) &&
        solution.bodies[i].shape.encloses(point))
      found = i;
  }
  return found;
}

/// Whether the conductors in one cavity, or outside all, make a field there by their own charge. They do not
/// if each group is neutral on the outside, or is joined to the cavity's wall.
bool conductors_make_field(const BoundarySolution& solution, std::optional<std::size_t> wall) {
  const BodyTopology& topology = *solution.topology;
  for (std::size_t group = 0; group < topology.group_count(); ++group) {
    if (wall && group == topology.group_of(*wall)) continue;
    double net = 0, gross = 0;
    for (const std::size_t i : topology.members(group)) {
      if (topology.parent_of(i) != wall) continue;
      const ConductorState& state = solution.conductors[i - topology.first_conductor()];
      net += state.outer_q, gross += std::abs(state.inner_q) + std::abs(state.outer_q);
    }
    constexpr double kSolverError = 1e-6;
    if (std::abs(net) > kSolverError * gross) return true;
  }
  return false;
}

/// A conductor in a cavity with no field has no charge on its outside. If it is joined to the wall, the
/// solver leaves a trace there, which this gives to the wall.
void drain_into_wall(std::size_t body, BoundarySolution& solution) {
  const BodyTopology& topology = *solution.topology;
  const auto wall = topology.parent_of(body);
  if (!wall || topology.group_of(*wall) != topology.group_of(body)) return;
  ConductorState &own = solution.conductors[body - topology.first_conductor()],
                 &around = solution.conductors[*wall - topology.first_conductor()];
  if (!around.cavity_is_field_free) return;
  const double trace = std::exchange(own.outer_q, 0);
  own.q -= trace, around.q += trace, around.inner_q += trace;
}

}  // namespace

ConductorState BoundarySolution::shown_state(std::size_t body) const {
  ConductorState state = conductors[body - first_conductor()];
  double gross = 0;
  for (const ExtendedSource& source : sources->list())
    gross += source.induced ? std::abs(source.strength) : 0;
  const double least = 1e-7 * gross;
  const auto clean = [](double& value, double noise) { value = std::abs(value) < noise ? 0 : value; };
  const Body& conductor = bodies[body];
  clean(state.outer_q, constants.free_charge_of(least));
  if (conductor.potential || topology->is_joined(body)) clean(state.q, constants.free_charge_of(least));
  if (!conductor.potential)
    clean(state.potential, least / (constants.law == ForceLaw::line ? 1 : 0.35 * conductor.size()));
  return state;
}

std::optional<double> BoundarySolution::shielded_potential(glm::dvec3 point) const {
  if (conductors.empty()) return std::nullopt;
  point = constants.project_for_law(point);
  const std::size_t first = first_conductor();
  const auto around = innermost_conductor(*this, point);
  if (around) {
    const ConductorState& state = conductors[*around - first];
    return state.cavity_is_field_free || bodies[*around].contains(point, constants.law)
               ? std::optional(state.potential)
               : std::nullopt;
  }
  if (!outside_is_field_free) return std::nullopt;
  // The largest conductor cannot lie inside another, so it borders the outside.
  const auto size = [&](std::size_t i) { return bodies[first + i].size(); };
  return conductors[std::ranges::max(std::views::iota(std::size_t{0}, conductors.size()), {}, size)]
      .potential;
}

bool BoundarySolution::is_in_metal(glm::dvec3 point) const {
  return !conductors.empty() && std::ranges::any_of(bodies, [&](const Body& body) {
    return body.is_conductor() && body.contains(constants.project_for_law(point), constants.law);
  });
}

void find_shields(std::span<const PointSource> charges, BoundarySolution& solution) {
  const Bodies& bodies = solution.bodies;
  const Constants& constants = solution.constants;
  std::vector<ConductorState>& states = solution.conductors;
  const std::size_t first = solution.first_conductor();
  const auto parent_of = [&](std::size_t body) { return solution.topology->parent_of(body); };
  // By Gauss's law, an inner face carries the opposite of the charge that it encloses.
  const auto enclose = [&](std::optional<std::size_t> around, double q) {
    for (; around; around = parent_of(*around)) states[*around - first].inner_q -= q;
  };
  const auto fill = [&](std::optional<std::size_t> around) {
    (around ? states[*around - first].cavity_is_field_free : solution.outside_is_field_free) = false;
  };
  solution.outside_is_field_free = !solution.sources->has_applied_field();
  for (const PointSource& charge : charges) {
    const auto around = innermost_conductor(solution, to_glm(charge.position));
    const double q = constants.free_charge_of(solution.free_strength_of(charge));
    const bool buried = around && bodies[*around].contains(to_glm(charge.position), constants.law);
    enclose(buried ? parent_of(*around) : around, q);
    buried ? static_cast<void>(states[*around - first].outer_q += q) : fill(around);
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    enclose(parent_of(i), i < first ? bodies[i].q : states[i - first].q);
    if (i < first && bodies[i].charge_of_content() != 0) fill(parent_of(i));
  }
  for (ConductorState& state : states) state.outer_q += state.q - state.inner_q;
  if (conductors_make_field(solution, std::nullopt)) fill(std::nullopt);
  for (std::size_t i = first; i < bodies.size(); ++i) {
    if (conductors_make_field(solution, i)) fill(i);
  }
  for (std::size_t i = first; i < bodies.size(); ++i) drain_into_wall(i, solution);
}

}  // namespace efield
