#pragma once

#include "tests/support/bodies.hpp"
#include "tests/support/reference.hpp"

namespace efield::test {

/// The worst relative error of E against the reference field of `equivalent`, sampled on spheres or circles
/// around `centre`. Infinite if no point could be compared.
inline double worst_field_error(const SolvedWorld& solved, const World& equivalent, glm::dvec2 centre,
                                std::initializer_list<double> radii) {
  double worst = -1;
  for (const double radius : radii) {
    for (int i = 0; i < 97; ++i) {
      const glm::dvec3 point =
          around(centre, radius, i / 97.0, solved.field.law == ForceLaw::line ? 0 : i % 3 * 0.5);
      const bool too_close = std::ranges::any_of(solved.world.bodies, [&](const Body& body) {
        return body.is_conductor() &&
               (glm::length(body.shape.offset_to(point)) < 0.099 * body.shape.outline().radius() ||
                solved.boundary.shielded_potential(point));
      });
      if (too_close) continue;
      const Expected expected = reference_field(equivalent, point);
      const glm::dvec3 field =
          glm::dvec3(expected.ex, expected.ey, expected.ez) + glm::dvec3(equivalent.uniform.field, 0);
      worst = std::max(worst, glm::distance(read(solved, point).field, field) / glm::length(field));
    }
  }
  return worst < 0 ? HUGE_VAL : worst;
}

}  // namespace efield::test
