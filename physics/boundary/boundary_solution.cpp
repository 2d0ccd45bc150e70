#include "physics/boundary/boundary_solution.hpp"

#include <algorithm>
#include <ranges>

#include "physics/conversions.hpp"

namespace efield {
namespace {

/// The index of the smallest conductor around a point, other than `excluded`.
std::optional<std::size_t> innermost_conductor(const Bodies& bodies, std::size_t first_conductor,
                                               glm::dvec3 point, std::size_t excluded = SIZE_MAX) {
  std::optional<std::size_t> found;
  for (std::size_t i = first_conductor; i < bodies.size(); ++i) {
    if (i != excluded && bodies[i].shape.encloses(point) &&
        (!found || bodies[*found].shape.encloses({bodies[i].shape.outline().any_point(), 0})))
      found = i;
  }
  return found;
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
  conductor.potential
      ? clean(state.q, constants.free_charge_of(least))
      : clean(state.potential,
              least / (constants.law == ForceLaw::line ? 1 : conductor.shape.outline().radius()));
  return state;
}

std::optional<double> BoundarySolution::shielded_potential(glm::dvec3 point) const {
  if (conductors.empty()) return std::nullopt;
  point = constants.project_for_law(point);
  const std::size_t first = first_conductor();
  const auto around = innermost_conductor(bodies, first, point);
  if (around) {
    const ConductorState& state = conductors[*around - first];
    return state.cavity_is_field_free || bodies[*around].shape.contains(point, constants.law)
               ? std::optional(state.potential)
               : std::nullopt;
  }
  if (!outside_is_field_free) return std::nullopt;
  // The largest conductor cannot lie inside another, so it borders the outside.
  const auto size = [&](std::size_t i) { return bodies[first + i].diagonal().length(); };
  return conductors[std::ranges::max(std::views::iota(std::size_t{0}, conductors.size()), {}, size)]
      .potential;
}

bool BoundarySolution::is_in_metal(glm::dvec3 point) const {
  return !conductors.empty() && std::ranges::any_of(bodies, [&](const Body& body) {
    return body.shape.contains(constants.project_for_law(point), constants.law);
  });
}

void find_shields(std::span<const PointSource> charges, BoundarySolution& solution) {
  const Bodies& bodies = solution.bodies;
  const Constants& constants = solution.constants;
  std::vector<ConductorState>& states = solution.conductors;
  const std::size_t first = solution.first_conductor();
  std::vector<std::optional<std::size_t>> parents(bodies.size());
  for (std::size_t i = 0; i < parents.size(); ++i)
    parents[i] = innermost_conductor(bodies, first, {bodies[i].shape.outline().any_point(), 0}, i);
  // By Gauss's law, an inner face carries the opposite of the charge that it encloses.
  const auto enclose = [&](std::optional<std::size_t> around, double q) {
    for (; around; around = parents[*around]) states[*around - first].inner_q -= q;
  };
  const auto fill = [&](std::optional<std::size_t> around) {
    (around ? states[*around - first].cavity_is_field_free : solution.outside_is_field_free) = false;
  };
  solution.outside_is_field_free = !solution.sources->has_applied_field();
  for (const PointSource& charge : charges) {
    const auto around = innermost_conductor(bodies, first, to_glm(charge.position));
    const double q = constants.free_charge_of(charge.strength);
    const bool buried = around && bodies[*around].shape.contains(to_glm(charge.position), constants.law);
    enclose(buried ? parents[*around] : around, q);
    buried ? static_cast<void>(states[*around - first].outer_q += q) : fill(around);
  }
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    enclose(parents[i], i < first ? bodies[i].q : states[i - first].q);
    if (i < first && bodies[i].q != 0) fill(parents[i]);
  }
  // A space with no charges has no field if every conductor in it is neutral on the outside.
  for (std::size_t i = first; i < bodies.size(); ++i) {
    ConductorState& state = states[i - first];
    constexpr double kSolverError = 1e-6;
    state.outer_q += state.q - state.inner_q;
    if (std::abs(state.outer_q) > kSolverError * std::abs(state.inner_q)) fill(parents[i]);
  }
}

}  // namespace efield
