#include "kernels/shapes/source_geometry.hpp"
#include "scene/shapes/shape.hpp"

namespace efield {

ExtendedSource straight_source(ExtendedSource::Kind kind, const Side& side, double strength, bool induced) {
  const glm::dvec2 centre = side.at(0.5), along = (side.to - side.from) / side.length();
  return {kind, induced, {centre.x, centre.y, 0}, {along.x, along.y, 0}, 0.5 * side.length(), strength};
}

std::string_view Segment::name(Role role, ForceLaw law) const {
  if (role == Role::conductor) return "metal plate";
  return law == ForceLaw::line || depth > 0 ? "charged plate" : "charged rod";
}

Bounds Segment::bounds() const {
  return {{glm::min(from, to), -0.5 * depth}, {glm::max(from, to), 0.5 * depth}};
}

glm::dvec3 Segment::offset_to(glm::dvec3 point) const {
  return point - glm::dvec3(Side{from, to}.nearest(point), std::clamp(point.z, -0.5 * depth, 0.5 * depth));
}

Content Segment::content(ForceLaw law) const {
  const double length = glm::distance(from, to);
  return depth > 0 ? Content{length * depth, 2} : Content{length, law == ForceLaw::line ? 2 : 1};
}

std::vector<ExtendedSource> Segment::sources(ForceLaw law, double strength) const {
  using Kind = ExtendedSource::Kind;
  if (depth == 0)
    return {straight_source(law == ForceLaw::line ? Kind::strip : Kind::rod, {from, to}, strength, false)};
  const double h = 0.5 * depth;
  return {trapezoid_source(Kind::panel,
                           {plain({from, -h}), plain({to, -h}), plain({to, h}), plain({from, h})}, strength)};
}

void Segment::move(const RigidMotion& motion) { from = motion.moved(from), to = motion.moved(to); }

std::vector<ShapeHandle> Segment::handles(double /*least_side*/) const { return {{0, from}, {1, to}}; }

void Segment::drag_handle(std::size_t id, const Drag& drag) {
  glm::dvec2& end = id == 0 ? from : to;
  end = drag.moved(end);
}

void Segment::span(const Drag& drag) { from = drag.snap(drag.from), to = drag.snap(drag.to); }

std::vector<ShapeParameter> Segment::parameters() {
  return {{"x1", "x₁", &from.x},
          {"y1", "y₁", &from.y},
          {"x2", "x₂", &to.x},
          {"y2", "y₂", &to.y},
          depth_parameter(depth)};
}

std::optional<ParameterFault> Segment::parameter_fault(Role /*role*/) const {
  if (from != to) return std::nullopt;
  return ParameterFault{"x2", "the segment has no length", "The ends must not meet."};
}

}  // namespace efield
