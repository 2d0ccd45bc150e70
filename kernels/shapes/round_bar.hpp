#pragma once

#include "kernels/shapes/ball.hpp"

namespace efield {

/// An evenly charged solid cylinder or thick tube, endless along z, under the line law.
struct RoundBarForm : SolidRound {
  static EFIELD_SHARED FieldSample field(const ExtendedSource& bar, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const double a2 = bar.inner_radius * bar.inner_radius, b2 = bar.radius * bar.radius;
    const double r2 = dot(offset, offset);
    if (r2 >= b2) return bar.strength * FieldSample{-std::log(r2), 2 / r2 * offset};
    const double within = std::fmax(r2, a2), of_cavity = a2 > 0 ? a2 * std::log(b2 / within) : 0;
    return bar.strength * FieldSample{(b2 - within - of_cavity) / (b2 - a2) - std::log(b2),
                                      (r2 > a2 ? 2 * (1 - a2 / r2) / (b2 - a2) : 0) * offset};
  }
};

}  // namespace efield
