#pragma once

#include <span>
#include <vector>

#include "physics/sources.hpp"

namespace efield {

struct Contour {
  double level = 0;
  bool closed = false;  ///< Then the last point repeats the first.
  std::vector<glm::dvec2> points;
};

/// The equipotentials in view. Every point is on its level in double precision, and a loop around a charge is
/// found however small it is.
std::vector<Contour> exact_contours(const Sources& sources, const Viewport& viewport,
                                    std::span<const double> levels);

/// Exact for small scenes. Where that would outlast a frame, interpolated on a grid from the field kernel.
std::vector<Contour> live_contours(const Sources& sources, const Viewport& viewport,
                                   std::span<const double> levels, FieldEvaluator& evaluator);

}  // namespace efield
