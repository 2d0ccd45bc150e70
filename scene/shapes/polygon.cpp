#include <cmath>

#include "scene/shapes/shape.hpp"

namespace efield {
namespace {

/// The side that starts at this corner.
Side side_after(const Polygon& polygon, std::size_t corner) {
  return {polygon.corners[corner], polygon.corners[(corner + 1) % polygon.corners.size()]};
}

}  // namespace

std::string_view Polygon::name(Role /*role*/, ForceLaw /*law*/) { return "metal shell"; }

Bounds Polygon::bounds() const {
  Bounds box{{corners[0], 0}, {corners[0], 0}};
  for (const glm::dvec2 corner : corners) box.include({corner, 0});
  return box;
}

Outline Polygon::outline(double /*z*/) const { return {.corners = corners, .closed = true}; }

glm::dvec3 Polygon::offset_to(glm::dvec3 point) const {
  glm::dvec2 least(HUGE_VAL);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 offset = glm::dvec2(point) - side_after(*this, i).nearest(point);
    if (glm::dot(offset, offset) < glm::dot(least, least)) least = offset;
  }
  return {least, point.z};
}

// Counts the sides that a ray along x crosses.
bool Polygon::encloses(glm::dvec3 point) const {
  bool inside = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [from, to] = side_after(*this, i);
    if ((from.y > point.y) != (to.y > point.y) &&
        (cross(to - from, glm::dvec2(point) - from) > 0) == (to.y > from.y))
      inside = !inside;
  }
  return inside;
}

void Polygon::shift(glm::dvec2 by) {
  for (glm::dvec2& corner : corners) corner += by;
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
