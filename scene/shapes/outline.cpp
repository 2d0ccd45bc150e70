#include "scene/shapes/outline.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

namespace efield {
namespace {

double gap_to_circle(const Outline& other, const Circle& circle) {
  const glm::dvec2 centre = circle.centre;
  double least = HUGE_VAL;
  // Includes a curve whose distance from the centre ranges from `nearest` to `furthest`.
  const auto include = [&](double nearest, double furthest) {
    least = std::min(least, std::max({nearest - circle.radius, circle.radius - furthest, 0.0}));
  };
  for (const Circle& curve : other.circles) {
    const double distance = glm::distance(curve.centre, centre);
    include(std::abs(distance - curve.radius), distance + curve.radius);
  }
  for (const Side& side : other.sides()) {
    include(glm::distance(side.nearest(centre), centre),
            std::max(glm::distance(side.from, centre), glm::distance(side.to, centre)));
  }
  return least;
}

}  // namespace

double Side::length() const { return glm::distance(from, to); }

glm::dvec2 Side::normal() const { return glm::dvec2(to.y - from.y, from.x - to.x) / length(); }

glm::dvec2 Side::nearest(glm::dvec2 point) const {
  const glm::dvec2 span = to - from;
  return from == to ? from : at(std::clamp(glm::dot(point - from, span) / glm::dot(span, span), 0.0, 1.0));
}

double gap_between(const Side& a, const Side& b) {
  const auto straddles = [](const Side& line, const Side& ends) {
    const glm::dvec2 span = line.to - line.from;
    return cross(span, ends.from - line.from) * cross(span, ends.to - line.from) < 0;
  };
  // Rounding can make two parts of one straight line straddle each other.
  const bool boxes_meet =
      glm::all(glm::lessThanEqual(glm::max(glm::min(a.from, a.to), glm::min(b.from, b.to)),
                                  glm::min(glm::max(a.from, a.to), glm::max(b.from, b.to))));
  if (boxes_meet && straddles(a, b) && straddles(b, a)) return 0;
  const auto gap = [](const Side& side, glm::dvec2 end) { return glm::distance(side.nearest(end), end); };
  return std::min({gap(a, b.from), gap(a, b.to), gap(b, a.from), gap(b, a.to)});
}

std::vector<Side> Outline::sides() const {
  std::vector<Side> list;
  for (std::size_t i = 1; i < corners.size(); ++i) list.push_back({corners[i - 1], corners[i]});
  if (closed && !corners.empty()) list.push_back({corners.back(), corners.front()});
  return list;
}

double Outline::signed_area() const {
  double twice = 0;
  for (const Side& side : sides()) twice += cross(side.from - corners[0], side.to - corners[0]);
  return 0.5 * twice;
}

double Outline::perimeter() const {
  double sum = 0;
  for (const Side& side : sides()) sum += side.length();
  return sum;
}

std::vector<Side> anticlockwise_sides(const Outline& outline) {
  std::vector<Side> sides = outline.sides();
  std::erase_if(sides, [](const Side& side) { return side.length() == 0; });
  if (outline.closed && outline.signed_area() < 0) {
    std::ranges::reverse(sides);
    for (Side& side : sides) std::swap(side.from, side.to);
  }
  return sides;
}

// Counts the sides that a ray along x crosses.
bool is_in_polygon(std::span<const glm::dvec2> corners, glm::dvec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 from = corners[i], to = corners[(i + 1) % corners.size()];
    if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
      inside = !inside;
  }
  return inside;
}

double gap_between(const Outline& a, const Outline& b) {
  if (a.circles.empty() && !b.circles.empty()) return gap_between(b, a);
  double least = HUGE_VAL;
  for (const Circle& circle : a.circles) least = std::min(least, gap_to_circle(b, circle));
  const std::vector<Side> others = b.sides();
  for (const Side& side : a.sides()) {
    for (const Side& other : others) least = std::min(least, gap_between(side, other));
  }
  return least;
}

}  // namespace efield
