#include <numbers>

#include "scene/shapes/shape.hpp"

namespace efield {

std::string_view Ring::name(Role /*role*/, ForceLaw law) {
  return law == ForceLaw::line ? "charged tube" : "charged ring";
}

Bounds Ring::bounds() const {
  const glm::dvec3 reach(radius, radius, 0);
  return {centre - reach, centre + reach};
}

Outline Ring::outline(double /*z*/) const { return {.closed = true, .circles = {{centre, radius}}}; }

glm::dvec3 Ring::offset_to(glm::dvec3 point) const {
  const glm::dvec3 offset = point - centre, radial(offset.x, offset.y, 0);
  const double distance = glm::length(radial);
  return offset - radius * (distance > 0 ? radial / distance : glm::dvec3(1, 0, 0));
}

ExtendedSource Ring::source(ForceLaw law, double strength) const {
  using Kind = ExtendedSource::Kind;
  return {law == ForceLaw::line ? Kind::tube : Kind::ring,
          false,
          {centre.x, centre.y, centre.z},
          {},
          radius,
          strength};
}

void Ring::shift(glm::dvec2 by) { centre += glm::dvec3(by, 0); }

std::vector<ShapeHandle> Ring::handles(double /*least_side*/) const {
  return {{0, glm::dvec2(centre) + radius / std::numbers::sqrt2}};
}

void Ring::drag_handle(std::size_t /*id*/, const Drag& drag) { span(drag); }

void Ring::span(const Drag& drag) { radius = drag.radius_about(centre); }

std::vector<ShapeParameter> Ring::parameters() {
  return {{"x", "x", &centre.x}, {"y", "y", &centre.y}, {"r", "Radius", &radius, Sign::positive}};
}

}  // namespace efield
