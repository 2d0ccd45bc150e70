#include "physics/probe.hpp"

#include <algorithm>

#include "kernels/cpu/exact_field.hpp"

namespace efield {

Reading probe(const World& world, const WorldSources& sources, glm::dvec3 point) {
  const FieldSample sample = exact_field(sources.field, plain(point)).sample;
  const double radius2 = world.constants.radius * world.constants.radius;
  // Not taken from the sources, which lack charges that cancel each other.
  const bool inside = std::ranges::any_of(world.charges, [&](const Charge& charge) {
    const glm::dvec3 offset = world.constants.felt(point - charge.position);
    return !charge.test && glm::dot(offset, offset) < radius2;
  });
  return {sample.potential, to_glm(sample.field), inside};
}

}  // namespace efield
