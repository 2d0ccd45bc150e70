#pragma once

#include <optional>
#include <vector>

#include "physics/snapshot.hpp"

namespace efield {

/// The values that colours, contours and arrows are measured against. All are round numbers.
struct Scales {
  double potential = 10;        ///< The colour bar runs this far to each side of `potential_centre`.
  double potential_centre = 0;  ///< Zero, unless V in view is far from zero compared with its variation.
  double linear_share = 0.1;  ///< Colour is linear in V up to this fraction of `potential`, then logarithmic.
  double field_low = 1, field_high = 100;
  /// The top of the range of εE over that of E, where ε is relative to the scene's own.
  double flux_ratio = 1;
  double contour_step = 1;
  double contour_centre = 0;    ///< Contours are drawn for a limited number of steps around this.
  double force = 1;             ///< The force whose arrow is kForceArrowLength long.
  bool slice_is_level = false;  ///< The slice is itself an equipotential, and so has no contours.

  // For the views that are not flat. Lengths are in heights of the view, from its centre.
  glm::dvec3 reach{0};                       ///< As fit_reach() gives it.
  double ground = 0;                         ///< The y of the ground grid.
  double surface_low = 0, surface_high = 0;  ///< Contours between these potentials get surfaces too.

  /// A copy in which the ranges that the user has fixed replace the fitted ones.
  [[nodiscard]] Scales overridden(const Display& display) const;
  [[nodiscard]] std::vector<double> contour_levels() const;
  /// At most eight of those, or for a molecule ±thermal_level().
  [[nodiscard]] std::vector<double> surface_levels(const World& world) const;

  /// Whether these scales are near enough to `fitted` that switching is not worth the visible jump.
  [[nodiscard]] bool close_to(const Scales& fitted) const;
  bool operator==(const Scales&) const = default;
};

/// Scales that suit what is in view.
Scales fit_scales(const Snapshot& snapshot, const Viewport& viewport, FieldEvaluator& evaluator);

/// The smallest of 1, 2 and 5 times a power of ten that is not below `value`.
double round_up_125(double value);

/// The potential that is kT/e at 25 °C. In a vacuum it is the one that would be so in water, since a
/// molecule's surfaces would otherwise lie far out of view.
double thermal_level(const Constants& constants);

}  // namespace efield
