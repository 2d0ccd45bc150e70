#include "scene/instrument.hpp"

namespace efield {

std::vector<glm::dvec3> Instrument::points(double z) const {
  const auto both = ends(z);
  std::vector<glm::dvec3> all(both.begin(), both.begin() + std::min(point_count(), 2));
  for (const glm::dvec3 other : others) all.emplace_back(other.x, other.y, heights ? other.z : z);
  all.resize(std::max<std::size_t>(all.size(), point_count()), both[0]);
  return all;
}

void Instrument::set_points(std::span<const glm::dvec3> to, double z) {
  if (point_count() == 0) return;
  // An outline lies in one plane of constant z.
  const bool is_level = kind == InstrumentKind::gauss_outline;
  a = to[0];
  if (point_count() > 1) b = to[1];
  if (heights || std::ranges::any_of(to, [z](glm::dvec3 point) { return point.z != z; }))
    heights = {to[0].z, to[point_count() > 1 && !is_level ? 1 : 0].z};
  others.clear();
  for (std::size_t i = 2; i < to.size(); ++i)
    others.emplace_back(to[i].x, to[i].y, heights ? to[is_level ? 0 : i].z : 0);
}

void Instrument::shift(glm::dvec3 by, double z) {
  std::vector<glm::dvec3> moved = points(z);
  for (glm::dvec3& point : moved) point += by;
  set_points(moved, z);
  anchors = {};
}

}  // namespace efield
