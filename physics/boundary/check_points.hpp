// The points at which a solution is held to its boundary condition, and what a miss there does to the field.
#pragma once

#include <span>
#include <vector>

#include "physics/boundary/mesh/basis.hpp"
#include "physics/boundary/round_surfaces.hpp"

namespace efield {

/// The field is judged everywhere beyond this fraction of a body's radius or half-size from it.
inline constexpr double kReachInRadii = 0.1, kPanelReachInRadii = 0.25;

struct CheckPoint {
  glm::dvec3 at, normal;
  double width;  ///< The distance over which the residual may change its sign.
  bool is_flat;  ///< Whether it is on a strip or a panel.
  Sides sides;
  double area = 0;                            ///< The part of the surface that it stands for, if flat.
  double to_corner = HUGE_VAL, exponent = 1;  ///< Of the nearest SharpCorner.
  /// These are for a panel: the direction of `width`, the size across it, and the rest of its PanelSpan.
  glm::dvec3 tangent{0};
  double breadth = 0, bend = 0, sagitta = 0;
  double volts = 0;  ///< The residual.

  /// An estimate of the error in E that the residual around this point causes at a distance.
  [[nodiscard]] double field_error(double distance) const;
  /// The same for a charge or a probe. Near one, the residuals of many panels add up, the more so by an edge.
  [[nodiscard]] double error_at_target(double distance) const {
    return (breadth == 0 ? 1 : (to_corner < distance ? 5 : 2.5)) * field_error(distance);
  }
  /// The relative error in E at `target` from the flat panel that stands for a curved surface or edge here.
  [[nodiscard]] double facet_error(glm::dvec3 target) const;
};

/// For a surface of strips or panels. `shape` is its body's. The points come in pairs, opposite each other
/// across an element's middle: one pair on a strip, and two on a panel.
std::vector<CheckPoint> points_on_flat(const BoundaryBasis& basis, const Surface& surface,
                                       const Shape& shape);

/// The first even_points() are spread evenly. The others lie over those of the `singular` points that are
/// close to the surface, where the residual may peak.
std::vector<CheckPoint> points_on_round(const RoundSurface& surface, std::span<const Double3> singular);
inline int even_points(ForceLaw law) { return law == ForceLaw::line ? 32 : 96; }

/// Appends the points beyond a source's own surface at which its field is singular, or sharpest.
void add_singular_points(const ExtendedSource& source, std::vector<Double3>& points);

}  // namespace efield
