// The geometry of a closed surface for Gauss's law.
#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "kernels/force_law.hpp"
#include "physics/measure/gauss/surface_forms.hpp"
#include "physics/measure/gauss/unit_flux.hpp"

namespace efield {

/// A sphere or, if `radius` is zero, a box or a `form` that fills that box. Under the line law it is one
/// metre along z of what has that section. Points are given as offsets from its centre.
struct GaussSurface {
  ForceLaw law = ForceLaw::point;
  glm::dvec3 centre{0};
  double radius = 0;
  glm::dvec3 half_size{0};
  std::optional<SurfaceForm> form;
  double margin = 0;  ///< By which the form is grown.

  /// The radius, or half the box's shortest side.
  [[nodiscard]] double size() const;
  [[nodiscard]] GaussSurface grown(double by) const;
  /// A signed distance from the surface, negative inside. It changes no faster than the point moves.
  [[nodiscard]] double height_of(glm::dvec3 point) const;
  /// The flux and the enclosed share of a unit charge of radius `a` at the point.
  [[nodiscard]] UnitReading reading_of(glm::dvec3 point, double a) const;

  /// Fractions of a curve's length, rising from 0 to 1, that include every place where it crosses or touches
  /// the surface. The line runs from `from` to `to`. The circle has its axis along z, and starts on its +x
  /// side.
  [[nodiscard]] std::vector<double> cuts_of_line(glm::dvec3 from, glm::dvec3 to) const;
  [[nodiscard]] std::vector<double> cuts_of_circle(glm::dvec3 middle, double circle_radius) const;
};

}  // namespace efield
