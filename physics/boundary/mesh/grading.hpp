// Grid lines that crowd towards the sharp edges of a surface, where its charge peaks.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <vector>

#include "scene/shapes/outline.hpp"

namespace efield {

/// The exponents of SharpCorner at the edge of a thin sheet, and at a right angle.
inline constexpr double kThinEdge = 0.5, kSquareEdge = 2.0 / 3;

/// The exponent at the corner between two sides, or 1 if the turn is too slight to count.
double exponent_between(const Side& before, const Side& after);

struct Grading {
  double usual;    ///< The length of a cell away from edges.
  double feature;  ///< The thickness of the body, or the gap to a neighbour, which edges must resolve too.
  double coarseness;

  /// The lines across a piece of this length, as shares of it. `exponents` are those at its ends.
  [[nodiscard]] std::vector<double> lines(double length, glm::dvec2 exponents) const;
};

}  // namespace efield
