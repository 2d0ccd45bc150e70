#pragma once

#include "kernels/shapes/curves.hpp"

namespace efield {

/// A sphere or a circle that is filled from `inner_radius` outwards.
struct SolidRound : FormDefaults {
  static constexpr bool kActsAsPoint = true;
  static constexpr bool kIsSolid = true;

  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& source, Double3 offset) {
    const bool is_inner = source.inner_radius > 0 && 2 * norm(offset) < source.radius + source.inner_radius;
    return offset - at_radius(offset, is_inner ? source.inner_radius : source.radius);
  }
  static double length(const ExtendedSource& source) {
    return 2 * std::numbers::pi * (source.radius + source.inner_radius);
  }
};

/// An evenly charged ball or thick shell under the point law.
struct BallForm : SolidRound {
  static EFIELD_SHARED FieldSample field(const ExtendedSource& ball, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const double a = ball.inner_radius, b = ball.radius, r = norm(offset);
    if (r >= b) return ball.strength / r * FieldSample{1, 1 / (r * r) * offset};
    const auto cubes_apart = [a](double outer) { return (outer - a) * (outer * outer + outer * a + a * a); };
    const double scale = ball.strength / cubes_apart(b), within = std::fmax(r, a);
    const double enclosed = r > a ? cubes_apart(r) / r : 0;
    return scale * FieldSample{enclosed + 1.5 * (b - within) * (b + within),
                               (r > a ? enclosed / (r * r) : 0) * offset};
  }
};

}  // namespace efield
