#pragma once

#include "kernels/maths.hpp"

namespace efield {

struct GaussNode {
  double at, weight;
};

inline constexpr int kGaussPairs = 4;

/// The positive half of the 8-node Gauss-Legendre rule on [-1, 1].
EFIELD_SHARED GaussNode gauss_node(int pair) {
  constexpr GaussNode kNodes[kGaussPairs]{{0.1834346424956498, 0.3626837833783620},
                                          {0.5255324099163290, 0.3137066458778873},
                                          {0.7966664774136267, 0.2223810344533745},
                                          {0.9602898564975363, 0.1012285362903763}};
  return kNodes[pair];
}

/// The integral of a function by that rule. Its values need only a sum, and a product with a double.
template <class Function>
EFIELD_SHARED auto gauss_legendre(double from, double to, const Function& function) {
  const double middle = 0.5 * (from + to), half = 0.5 * (to - from);
  decltype(function(from)) sum{};
  EFIELD_UNROLL
  for (int pair = 0; pair < kGaussPairs; ++pair) {
    const GaussNode node = gauss_node(pair);
    sum = sum + node.weight * (function(middle - half * node.at) + function(middle + half * node.at));
  }
  return half * sum;
}

}  // namespace efield
