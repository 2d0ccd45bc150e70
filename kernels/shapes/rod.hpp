#pragma once

#include "kernels/shapes/curves.hpp"
#include "kernels/shapes/wire_core.hpp"

namespace efield {

/// A straight wire under the point law.
struct RodForm : StraightCurve {
  static constexpr bool kIsWire = true;

  static EFIELD_SHARED FieldSample field(const ExtendedSource& rod, Double3 offset, double wire_radius) {
    const double h = rod.radius, x = dot(offset, rod.arm);
    const Double3 radial = cross(rod.arm, cross(offset, rod.arm));
    const WireSoftening softening(radial + (x - clamp_magnitude(x, h)) * rod.arm, wire_radius);
    const double rho2 = dot(radial, radial) + softening.height2;
    const double u1 = h + x, u2 = h - x, r1 = std::sqrt(u1 * u1 + rho2), r2 = std::sqrt(u2 * u2 + rho2);
    // r1 + r2 - 2h, without the cancellation beside the rod.
    const double excess = (u1 > 0 ? rho2 / (r1 + u1) : r1 - u1) + (u2 > 0 ? rho2 / (r2 + u2) : r2 - u2);
    const double pull = 2 * rod.strength / (excess * (excess + 4 * h));
    return {rod.strength / (2 * h) * std::log1p(4 * h / excess),
            pull * (u1 / r1 - u2 / r2) * rod.arm + pull * (1 / r1 + 1 / r2) * (radial + softening.gradient)};
  }
};

}  // namespace efield
