// The flux through a surface that is not closed.
#pragma once

#include <optional>

#include "physics/quadrature.hpp"
#include "physics/solved_world.hpp"

namespace efield {

/// A disc or a rectangle. Under the line law it is one metre along z of a strip.
struct FlatSurface {
  glm::dvec3 centre, normal;
  glm::dvec3 along;  ///< A unit vector in its plane.
  double half_width = 0;
  std::optional<double> half_depth;  ///< Set for a rectangle.

  /// The one that is seen edge on from `a` to `b`, with its normal to the right of that direction.
  static FlatSurface between(glm::dvec3 a, glm::dvec3 b, std::optional<double> depth);
  /// A disc. If its normal lies in the xy plane, so does `along`.
  static FlatSurface disc(glm::dvec3 centre, glm::dvec3 normal, double radius);
  [[nodiscard]] glm::dvec3 across() const { return glm::cross(normal, along); }
};

/// The flux of E along the normal. That of point charges is their solid angle; the rest is integrated
/// numerically, with a bounded effort, which the error reflects. `with_regions` adds the E of regions.
Estimate flux_through(const SolvedWorld& solved, const FlatSurface& surface, bool with_regions);

}  // namespace efield
