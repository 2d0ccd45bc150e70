#pragma once

#include <cmath>
#include <cstddef>
#include <queue>
#include <utility>

#include "kernels/gauss_rule.hpp"

namespace efield {

/// Gauss-Legendre quadrature with 8 nodes on each of `panels` equal parts.
template <class Function>
double integrate(double from, double to, int panels, const Function& function) {
  const double width = (to - from) / panels;
  double sum = 0;
  for (int panel = 0; panel < panels; ++panel)
    sum += gauss_legendre(from + panel * width, from + (panel + 1) * width, function);
  return sum;
}

struct Estimate {
  double value = 0, error = 0;
};

/// Adaptive quadrature for functions with jumps and peaks: bisects the worst interval until the summed error
/// is below `tolerance` or there are `most_parts` intervals. It uses Lobatto's rule with Kronrod's extension
/// (Gander and Gautschi, BIT 40, 2000), which samples the end points and so cannot miss a jump near them.
template <class Function>
Estimate estimate_integral(double from, double to, int panels, double tolerance, std::size_t most_parts,
                           const Function& function) {
  struct Part {
    double error, from, to, at_from, at_middle, at_to, value;
    bool operator<(const Part& other) const { return error < other.error; }
  };
  std::priority_queue<Part> parts;
  double sum = 0, error = 0;
  const auto add = [&](double low, double high, double at_low, double at_high) {
    const double middle = 0.5 * (low + high), half = 0.5 * (high - low);
    const auto both = [&](double node) {
      return function(middle - half * node) + function(middle + half * node);
    };
    const double outer = both(0.816496580927726), inner = both(0.4472135954999579),
                 at_middle = function(middle);
    const double value =
        half / 1470 * (77 * (at_low + at_high) + 432 * outer + 625 * inner + 672 * at_middle);
    const Part part{std::abs(value - half / 6 * (at_low + at_high + 5 * inner)),
                    low,
                    high,
                    at_low,
                    at_middle,
                    at_high,
                    value};
    sum += part.value, error += part.error;
    parts.push(part);
  };
  double at_low = function(from);
  for (int i = 0; i < panels; ++i) {
    const double high = std::lerp(from, to, (i + 1.0) / panels), at_high = function(high);
    add(std::lerp(from, to, 1.0 * i / panels), high, std::exchange(at_low, at_high), at_high);
  }
  while (error > tolerance && parts.size() < most_parts) {
    const Part worst = parts.top();
    parts.pop();
    sum -= worst.value, error -= worst.error;
    add(worst.from, 0.5 * (worst.from + worst.to), worst.at_from, worst.at_middle);
    add(0.5 * (worst.from + worst.to), worst.to, worst.at_middle, worst.at_to);
  }
  return {sum, std::abs(error)};
}

template <class Function>
double integrate_adaptively(double from, double to, int panels, double tolerance, const Function& function) {
  constexpr std::size_t kMostParts = 300;
  return estimate_integral(from, to, panels, tolerance, kMostParts, function).value;
}

}  // namespace efield
