#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace efield {

/// A turn about an axis along z, and then a shift.
struct RigidMotion {
  glm::dvec2 shift{0};
  glm::dvec2 pivot{0};
  glm::dvec2 x_axis{1, 0};  ///< The unit vector to which the x axis turns.
  double rise = 0;          ///< The shift along z. Segments and polygons stay about z = 0.

  static RigidMotion along(glm::dvec3 by) { return {.shift = by, .rise = by.z}; }

  /// Anticlockwise. Right angles are exact.
  static RigidMotion turn(glm::dvec2 pivot, double degrees);

  [[nodiscard]] glm::dvec2 turned(glm::dvec2 v) const {
    return v.x * x_axis + v.y * glm::dvec2(-x_axis.y, x_axis.x);
  }
  [[nodiscard]] glm::dvec3 turned(glm::dvec3 v) const { return {turned(glm::dvec2(v)), v.z}; }
  [[nodiscard]] glm::dvec2 moved(glm::dvec2 point) const {
    return shift + (x_axis.x == 1 && x_axis.y == 0 ? point : pivot + turned(point - pivot));
  }
  [[nodiscard]] glm::dvec3 moved(glm::dvec3 point) const {
    return {moved(glm::dvec2(point)), point.z + rise};
  }
};

}  // namespace efield
