#include "scene/shapes/shape.hpp"

namespace efield {

ExtendedSource straight_source(ExtendedSource::Kind kind, const Side& side, double strength, bool induced) {
  const glm::dvec2 centre = side.at(0.5), along = (side.to - side.from) / side.length();
  return {kind, induced, {centre.x, centre.y, 0}, {along.x, along.y, 0}, 0.5 * side.length(), strength};
}

std::string_view Segment::name(Role role, ForceLaw law) {
  if (role == Role::conductor) return "metal plate";
  return law == ForceLaw::line ? "charged plate" : "charged rod";
}

Bounds Segment::bounds() const { return {{glm::min(from, to), 0}, {glm::max(from, to), 0}}; }

Outline Segment::outline(double /*z*/) const { return {.corners = {from, to}}; }

glm::dvec3 Segment::offset_to(glm::dvec3 point) const {
  return point - glm::dvec3(Side{from, to}.nearest(point), 0);
}

ExtendedSource Segment::source(ForceLaw law, double strength) const {
  using Kind = ExtendedSource::Kind;
  return straight_source(law == ForceLaw::line ? Kind::strip : Kind::rod, {from, to}, strength, false);
}

void Segment::shift(glm::dvec2 by) { from += by, to += by; }

std::vector<ShapeHandle> Segment::handles(double /*least_side*/) const { return {{0, from}, {1, to}}; }

void Segment::drag_handle(std::size_t id, const Drag& drag) {
  glm::dvec2& end = id == 0 ? from : to;
  end = drag.moved(end);
}

void Segment::span(const Drag& drag) { from = drag.snap(drag.from), to = drag.snap(drag.to); }

std::vector<ShapeParameter> Segment::parameters() {
  return {{"x1", "x₁", &from.x}, {"y1", "y₁", &from.y}, {"x2", "x₂", &to.x}, {"y2", "y₂", &to.y}};
}

std::optional<ParameterFault> Segment::parameter_fault() const {
  if (from != to) return std::nullopt;
  return ParameterFault{"x2", "the segment has no length", "The ends must not meet."};
}

}  // namespace efield
