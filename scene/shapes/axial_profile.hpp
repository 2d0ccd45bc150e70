#pragma once

#include "scene/shapes/bounds.hpp"
#include "scene/shapes/outline.hpp"

namespace efield {

/// A surface of revolution: a line of (radius, height) points, turned about an axis.
struct AxialProfile {
  glm::dvec3 centre, axis;
  std::vector<glm::dvec2> points;

  /// Whether the line ends where it starts.
  [[nodiscard]] bool is_loop() const { return points.size() > 3 && points.front() == points.back(); }
  /// Whether the surface encloses a volume.
  [[nodiscard]] bool is_closed() const {
    return is_loop() || (points.size() > 2 && points.front().x == 0 && points.back().x == 0);
  }
  /// The (radius, height) of a point in space.
  [[nodiscard]] glm::dvec2 to_profile(glm::dvec3 point) const;
  /// The inverse, at this angle about the axis. Angle zero is in the plane z = centre.z.
  [[nodiscard]] glm::dvec3 to_space(glm::dvec2 point, double radians) const;

  /// The largest value of point · direction on it.
  [[nodiscard]] double reach_along(glm::dvec3 direction) const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] glm::dvec3 offset_to(glm::dvec3 point) const;
  [[nodiscard]] bool encloses(glm::dvec3 point) const;
  /// Where the plane at height `z` cuts it. A ring that crosses the plane gives outlines of one corner.
  [[nodiscard]] std::vector<Outline> sections(double z) const;
  /// The points at its edges, and the one furthest from the axis.
  [[nodiscard]] std::vector<glm::dvec2> rims() const;
};

/// Whether a line of points that turns like this at a corner has an edge there, and not a smooth bend.
bool is_sharp_turn(const Side& before, const Side& after);

}  // namespace efield
