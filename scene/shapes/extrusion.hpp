#pragma once

#include <array>

#include "scene/shapes/bounds.hpp"
#include "scene/shapes/outline.hpp"

namespace efield {

/// Straight sides in the plane z = 0, drawn out to ±depth/2. A closed outline gets flat ends.
struct Extrusion {
  Outline outline;
  double depth = 0;

  /// The largest value of point · direction on it.
  [[nodiscard]] double reach_along(glm::dvec3 direction) const;
};

/// Cuts a polygon into trapezoids whose parallel sides run along its longest side. Each has its corners
/// anticlockwise, starting with one of those sides.
std::vector<std::array<glm::dvec2, 4>> trapezoids_of(const Outline& polygon);
/// The same for the area within any closed curves, by the even-odd rule.
std::vector<std::array<glm::dvec2, 4>> trapezoids_within(std::span<const Side> sides);

}  // namespace efield
