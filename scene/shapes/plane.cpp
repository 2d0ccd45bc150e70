#include "scene/shapes/shape.hpp"

namespace efield {

std::string_view Plane::name(Role role, ForceLaw /*law*/) {
  return role == Role::conductor ? "metal plane" : "charged plane";
}

std::optional<Side> Plane::section(double z, const Circle& around) const {
  const glm::dvec2 level(axis);
  if (glm::length(level) < 1e-9) return std::nullopt;
  const glm::dvec2 middle = around.centre - height_of({around.centre, z}) / glm::dot(level, level) * level;
  const glm::dvec2 half = around.radius * glm::normalize(glm::dvec2(-level.y, level.x));
  return Side{middle - half, middle + half};
}

Outline Plane::outline(double /*z*/) const { return {.corners = {centre}}; }

std::vector<ExtendedSource> Plane::sources(ForceLaw /*law*/, double strength) const {
  return {round_source(ExtendedSource::Kind::sheet, centre, 0, strength, axis)};
}

void Plane::move(const RigidMotion& motion) { centre = motion.moved(centre), axis = motion.turned(axis); }

// The plane runs along the drag, and a drag to the right leaves it facing up.
void Plane::span(const Drag& drag) {
  const glm::dvec2 along = drag.direction_from(centre, {1, 0});
  axis = {0.0 - along.y, along.x, 0};
}

}  // namespace efield
