#include <cmath>

#include "kernels/shapes/source_geometry.hpp"
#include "scene/shapes/shape.hpp"

namespace efield {
namespace {

/// The side that starts at this corner.
Side side_after(const Polygon& polygon, std::size_t corner) {
  return {polygon.corners[corner], polygon.corners[(corner + 1) % polygon.corners.size()]};
}

}  // namespace

std::string_view Polygon::name(Role role, ForceLaw /*law*/) const {
  if (role == Role::conductor) return depth > 0 ? "metal block" : "metal shell";
  return role == Role::dielectric ? "dielectric slab" : "charged slab";
}

Bounds Polygon::bounds() const {
  Bounds box{{corners[0], -0.5 * depth}, {corners[0], 0.5 * depth}};
  for (const glm::dvec2 corner : corners) box.include({corner, 0});
  return box;
}

glm::dvec3 Polygon::offset_to(glm::dvec3 point) const {
  glm::dvec2 least(HUGE_VAL);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 offset = glm::dvec2(point) - side_after(*this, i).nearest(point);
    if (glm::dot(offset, offset) < glm::dot(least, least)) least = offset;
  }
  if (depth == 0) return {least, point.z};
  const double beyond = std::abs(point.z) - 0.5 * depth, from_end = point.z < 0 ? -beyond : beyond;
  if (!is_in_polygon(corners, point)) return {least, beyond > 0 ? from_end : 0};
  return -beyond < glm::length(least) ? glm::dvec3(0, 0, from_end) : glm::dvec3(least, 0);
}

bool Polygon::encloses(glm::dvec3 point) const {
  return (depth == 0 || std::abs(point.z) < 0.5 * depth) && is_in_polygon(corners, point);
}

Content Polygon::content(ForceLaw law) const {
  return {std::abs(extrusion().outline.signed_area()) * (law == ForceLaw::line ? 1 : depth), 3};
}

std::vector<ExtendedSource> Polygon::sources(ForceLaw law, double strength) const {
  using Kind = ExtendedSource::Kind;
  const Outline base = extrusion().outline;
  const double density = strength / std::abs(base.signed_area());
  std::vector<ExtendedSource> parts;
  for (const auto& [a, b, c, d] : trapezoids_of(base)) {
    ExtendedSource& part =
        parts.emplace_back(trapezoid_source(law == ForceLaw::line ? Kind::bar : Kind::prism,
                                            {plain({a, 0}), plain({b, 0}), plain({c, 0}), plain({d, 0})}, 0));
    part.strength = density * part.trapezoid.area, part.half_length = 0.5 * depth;
  }
  return parts;
}

void Polygon::move(const RigidMotion& motion) {
  for (glm::dvec2& corner : corners) corner = motion.moved(corner);
}

// Even ids are corners, and odd ones the middles of the sides between them.
std::vector<ShapeHandle> Polygon::handles(double least_side) const {
  std::vector<ShapeHandle> list;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Side side = side_after(*this, i);
    list.push_back({2 * i, side.from});
    if (side.length() > least_side && corners.size() < kMaxCorners)
      list.push_back({2 * i + 1, side.at(0.5), true});
  }
  return list;
}

void Polygon::drag_handle(std::size_t id, const Drag& drag) {
  if (id % 2 == 0) {
    corners[id / 2] = drag.moved(corners[id / 2]);
  } else {
    corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(id / 2 + 1), drag.snap(drag.to));
  }
}

void Polygon::span(const Drag& drag) {
  const glm::dvec2 start = drag.snap(drag.from), end = drag.snap(drag.to);
  corners = {start, {end.x, start.y}, end, {start.x, end.y}};
}

}  // namespace efield
