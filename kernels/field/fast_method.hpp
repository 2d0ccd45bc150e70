// What the two back ends share of the fast field method.
//
// A quadtree is laid over the pixels. Each box sums the sources that are far from it, but were not from its
// parent, at 8×8 Chebyshev nodes, and adds its parent's interpolated values. A leaf interpolates to its
// pixels and sums the remaining, near sources exactly.
#pragma once

#include <cstddef>

#include "kernels/field/field_evaluator.hpp"

namespace efield {

inline constexpr int kNodesAcross = 8;
inline constexpr int kLeafSide = 16;

/// Weights are indexed by the node that they take from, and then by the place that they give to.
struct Interpolation {
  // Plain arrays, as the device reads this too.
  float nodes[kNodesAcross];                      ///< From a box's centre, as shares of its side.
  float to_child[2][kNodesAcross][kNodesAcross];  ///< For the lower half and the upper half.
  float to_pixel[kNodesAcross][kLeafSide];
};
const Interpolation& chebyshev_interpolation();

/// How many box sides away a source must be to count as far. Two is ten times as accurate as one and costs
/// each source three times as much, which does not show until there are many.
int far_reach(std::size_t sources);

/// Level 0 has the leaves; this level has one box that covers the grid.
int root_level(int width, int height);

/// What the methods cost on one kind of processor, in the time that it takes for a pair.
struct MethodCosts {
  double direct_per_pixel, fast_per_pixel, fast_per_call, fast_per_source;
  double fast_per_pair;  ///< The fast method's sums are shorter, and so less efficient.
  double extended_pair;  ///< For each unit of cost_of() an extended source.
};

struct MethodChoice {
  bool fast;
  double work;
};
/// `automatic` takes whichever is less work, judging by a sample of the sources.
MethodChoice choose_method(FieldMethod method, const MethodCosts& costs, const Sources& sources,
                           const PixelGrid& grid);

}  // namespace efield
