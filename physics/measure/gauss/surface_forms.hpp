// The Gauss surfaces other than the sphere and the box. Their functions are as in GaussSurface, except that
// the cuts are unsorted, and may be off the line or NaN.
#pragma once

#include <glm/glm.hpp>
#include <variant>
#include <vector>

namespace efield {

/// About the origin.
struct GaussCylinder {
  glm::dvec3 axis;  ///< A unit vector.
  double radius, half_length;

  [[nodiscard]] double height_of(glm::dvec3 point) const;
  [[nodiscard]] std::vector<double> cuts_of_line(glm::dvec3 from, glm::dvec3 span) const;
};

/// An outline drawn out along z, to both sides of z = 0. One that crosses itself holds what the even-odd rule
/// says.
struct GaussPrism {
  std::vector<glm::dvec2> corners;
  double half_depth;

  [[nodiscard]] double height_of(glm::dvec3 point) const;
  [[nodiscard]] std::vector<double> cuts_of_line(glm::dvec3 from, glm::dvec3 span) const;
};

using SurfaceForm = std::variant<GaussCylinder, GaussPrism>;

}  // namespace efield
