#pragma once

#include <array>
#include <cstddef>

namespace efield {

/// Gauss-Legendre quadrature with 8 nodes on each of `panels` equal parts.
template <class Function>
double integrate(double from, double to, int panels, const Function& function) {
  constexpr std::array<double, 4> kNodes{0.1834346424956498, 0.5255324099163290, 0.7966664774136267,
                                         0.9602898564975363};
  constexpr std::array<double, 4> kWeights{0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                           0.1012285362903763};
  const double half = 0.5 * (to - from) / panels;
  double sum = 0;
  for (int panel = 0; panel < panels; ++panel) {
    const double middle = from + (2 * panel + 1) * half;
    for (std::size_t i = 0; i < kNodes.size(); ++i) {
      sum += kWeights[i] * (function(middle - half * kNodes[i]) + function(middle + half * kNodes[i]));
    }
  }
  return half * sum;
}

}  // namespace efield
