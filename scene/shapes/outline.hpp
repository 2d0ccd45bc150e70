// Plane geometry.
#pragma once

#include <cmath>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace efield {

struct Side {
  glm::dvec2 from, to;

  [[nodiscard]] double length() const;
  [[nodiscard]] glm::dvec2 at(double share) const { return from + share * (to - from); }
  /// The unit normal to the right, which is outwards on an anticlockwise outline.
  [[nodiscard]] glm::dvec2 normal() const;
  [[nodiscard]] glm::dvec2 nearest(glm::dvec2 point) const;
};

/// The least distance between two sides; zero if they cross.
double gap_between(const Side& a, const Side& b);

struct Circle {
  glm::dvec2 centre;
  double radius;
};

/// Where a plane cuts the surface of a shape: a chain of straight sides, or circles about one centre. Shapes
/// are drawn, meshed and tested for contact by their outlines, so that code needs no case for each shape.
struct Outline {
  std::vector<glm::dvec2> corners;
  bool closed = false;          ///< The last corner is joined to the first.
  std::vector<Circle> circles;  ///< Outer circle first. A circle that the plane misses has zero radius.

  [[nodiscard]] std::vector<Side> sides() const;
  /// The outer circle's radius; zero if the sides are straight.
  [[nodiscard]] double radius() const { return circles.empty() ? 0 : circles[0].radius; }
  /// The inner circle's radius; zero without one.
  [[nodiscard]] double inner_radius() const { return circles.size() < 2 ? 0 : circles[1].radius; }
  /// The first corner, or the centre.
  [[nodiscard]] glm::dvec2 origin() const { return circles.empty() ? corners[0] : circles[0].centre; }
  /// A point on the outer curve.
  [[nodiscard]] glm::dvec2 any_point() const { return origin() + glm::dvec2(radius(), 0); }
  /// The area enclosed by the straight sides; positive if they run anticlockwise.
  [[nodiscard]] double signed_area() const;
  [[nodiscard]] double perimeter() const;
  /// Twice its area over its perimeter, which for a long, thin polygon is its thickness.
  [[nodiscard]] double thickness() const { return 2 * std::abs(signed_area()) / perimeter(); }
};

/// The straight sides in anticlockwise order, without those of zero length.
std::vector<Side> anticlockwise_sides(const Outline& outline);

/// The least distance between two outlines.
double gap_between(const Outline& a, const Outline& b);

/// By the even-odd rule. The last corner is joined to the first.
bool is_in_polygon(std::span<const glm::dvec2> corners, glm::dvec2 point);

/// The z component of a × b.
inline double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

}  // namespace efield
