// The parts of the fast field method that both back ends share.
//
// A quadtree is laid over the pixels. At its 8×8 Chebyshev nodes, each box sums the sources that are far from
// it but not from its parent, and adds the values interpolated from its parent. A leaf interpolates to its
// pixels and sums the remaining, near sources exactly.
#pragma once

#include <cstddef>

#include "kernels/field/field_evaluator.hpp"

namespace efield {

inline constexpr int kNodesAcross = 8;
inline constexpr int kLeafSide = 16;

/// Chebyshev nodes and Lagrange interpolation weights along one axis. Weights are indexed [node][target].
struct Interpolation {
  // Plain arrays, as the device reads this too.
  float nodes[kNodesAcross];                      ///< Offsets from a box's centre, as fractions of its side.
  float to_child[2][kNodesAcross][kNodesAcross];  ///< For the child at negative offsets, then at positive.
  float to_pixel[kNodesAcross][kLeafSide];
  float per_product[kNodesAcross];  ///< One over the product of a node's distances from the others.

  /// Writes `scale` times each node's weight at an offset from the centre, which is a fraction of the side.
  EFIELD_SHARED void weigh(float offset, float scale, float* weights) const {
    float before[kNodesAcross], after = 1;
    EFIELD_UNROLL
    for (int i = 0; i < kNodesAcross; ++i)
      before[i] = i == 0 ? scale : before[i - 1] * (offset - nodes[i - 1]);
    EFIELD_UNROLL
    for (int i = kNodesAcross - 1; i >= 0; --i) {
      weights[i] = per_product[i] * before[i] * after;
      after *= offset - nodes[i];
    }
  }
};
const Interpolation& chebyshev_interpolation();

/// How many box sides away a source must be to count as far. A reach of two is ten times as accurate as one
/// but costs three times as much per source, so it is used only when there are few sources.
int far_reach(std::size_t sources);

/// The quadtree level at which one box covers the whole grid. The leaves are level 0.
int root_level(int width, int height);

/// The cost model of both methods on one kind of processor. The unit is the time of one directly summed pair.
struct MethodCosts {
  double direct_per_pixel, fast_per_pixel, fast_per_call, fast_per_source;
  double fast_per_pair;  ///< The fast method's sums are shorter, and so less efficient.
  double extended_pair;  ///< The cost of one pair with an extended source, per unit of cost_of().
  /// What takes the place of the costs of sources and pairs where the sources lie in the picture's plane, and
  /// are grouped too. The radius is in pixels.
  double grouped_per_pixel, grouped_per_source, largest_grouped_radius;
};

struct MethodChoice {
  bool fast;
  double work;
  bool grouped = false;
};
/// Returns the method and its estimated work. `automatic` picks the cheaper, judged from a sample of sources.
MethodChoice choose_method(SumMethod method, const MethodCosts& costs, const Sources& sources,
                           const PixelGrid& grid);

}  // namespace efield
