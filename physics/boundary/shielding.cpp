#include "physics/boundary/shielding.hpp"

#include <algorithm>

#include "physics/sources.hpp"

namespace efield {

std::optional<std::size_t> innermost_conductor(const Bodies& bodies, std::size_t first_conductor,
                                               glm::dvec3 point, std::size_t excluded) {
  std::optional<std::size_t> found;
  for (std::size_t i = first_conductor; i < bodies.size(); ++i) {
    if (i != excluded && bodies[i].shape.encloses(point) &&
        (!found || bodies[*found].shape.encloses({bodies[i].shape.outline().any_point(), 0})))
      found = i;
  }
  return found;
}

void find_shields(const Bodies& bodies, const Constants& constants, std::span<const PointSource> charges,
                  BoundarySolution& solved) {
  std::vector<ConductorState>& states = solved.conductors;
  const std::size_t first = bodies.size() - states.size();
  std::vector<std::optional<std::size_t>> parents(bodies.size());
  for (std::size_t i = 0; i < parents.size(); ++i)
    parents[i] = innermost_conductor(bodies, first, {bodies[i].shape.outline().any_point(), 0}, i);
  // By Gauss's law, an inner face balances all that is within it.
  const auto enclose = [&](std::optional<std::size_t> around, double q) {
    for (; around; around = parents[*around]) states[*around - first].inner_q -= q;
  };
  const auto fill = [&](std::optional<std::size_t> around) {
    (around ? states[*around - first].is_empty : solved.is_empty_outside) = false;
  };
  solved.is_empty_outside = !solved.sources->has_uniform_field();
  for (const PointSource& charge : charges) {
    const auto around = innermost_conductor(bodies, first, to_glm(charge.position));
    const double q = charge.strength / constants.coupling();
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
