#include "physics/bodies/corner_gaps.hpp"

#include "physics/bodies/contact.hpp"

namespace efield {

Bodies with_corner_gaps(const World& world) {
  Bodies gapped = world.bodies;
  for (std::size_t i = 0; i < gapped.size() && world.constants.law == ForceLaw::line; ++i) {
    const Body& own = world.bodies[i];
    const auto* plate = own.shape.as<Segment>();
    if (plate == nullptr || !own.potential) continue;
    const glm::dvec2 along = glm::normalize(plate->to - plate->from);
    for (const Body& other : world.bodies) {
      if (!other.potential || other.potential == own.potential) continue;
      const double tolerance = tolerance_between(own, other),
                   gap = kCornerGap / kContactTolerance * tolerance;
      const auto touches = [&](glm::dvec2 end) {
        return glm::length(other.shape.offset_to({end, 0})) <= tolerance;
      };
      if (touches(plate->from)) gapped.edit(i).shape.as<Segment>()->from = plate->from + gap * along;
      if (touches(plate->to)) gapped.edit(i).shape.as<Segment>()->to = plate->to - gap * along;
    }
  }
  return gapped;
}

}  // namespace efield
