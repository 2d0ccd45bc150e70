#pragma once

#include <optional>
#include "figure/draw/projection.hpp"
#include "figure/figure_spec.hpp"

namespace efield {

/// The pointer has two coordinates and space has three. This chooses the plane or the line in which a drag
/// moves a thing.
struct DragGuide {
  glm::dvec3 anchor{0};     ///< Where the thing was drawn when the drag began.
  std::optional<int> axis;  ///< Along x, y or z. Otherwise parallel to the slice.
  /// Over a landscape, the pointer follows the ground. That does not suit a thing which shapes the ground.
  bool follows_relief = false;

  [[nodiscard]] glm::dvec3 point_at(const Projection& projection, Point pixel) const;
  /// Where `point` goes for this shift, on the grid if snapping is on.
  [[nodiscard]] glm::dvec3 moved(glm::dvec3 point, glm::dvec3 shift, const FigureSpec& spec) const;
};

/// How far along a unit direction something must move, to follow the pointer through `pixels` as well as it
/// can.
double distance_along(glm::dvec3 direction, Point pixels, const Projection& projection);

/// The point rounded to a fifth of a grid square, if snapping is on.
glm::dvec2 snapped(glm::dvec2 point, const FigureSpec& spec);
/// The same for its two coordinates along the slice.
glm::dvec3 snapped_in_slice(glm::dvec3 point, const FigureSpec& spec);

}  // namespace efield
