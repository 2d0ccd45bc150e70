// Builds the sources that have straight sides, and finds points on them. For the host only.
#pragma once

#include <array>

#include "kernels/shapes/extended_source.hpp"

namespace efield {

/// A panel, a prism or a bar on these corners, whose first and third sides must be parallel. Its axis is the
/// side from which they run anticlockwise.
ExtendedSource trapezoid_source(ExtendedSource::Kind kind, const std::array<Double3, 4>& corners,
                                double strength, bool induced = false);

/// A straight line across a source's trapezoid, parallel to its first side.
struct Chord {
  Double3 from, to;
  double weight;  ///< Its length, over the mean length of all.
};
/// `share` runs from 0 at the first side to 1 at the third.
Chord chord_of(const ExtendedSource& source, double share);

}  // namespace efield
