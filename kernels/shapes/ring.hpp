#pragma once

#include "kernels/shapes/curves.hpp"
#include "kernels/shapes/wire_core.hpp"

namespace efield {

/// A circular wire under the point law.
struct RingForm : CircularCurve {
  static constexpr bool kIsWire = true;

  /// V is the strength over the arithmetic-geometric mean of the furthest and the nearest distance (Gauss).
  static EFIELD_SHARED FieldSample field(const ExtendedSource& ring, Double3 offset, double wire_radius) {
    const AxialOffset at(ring, offset);
    const double rho = at.rho, beyond = rho - ring.radius, across = rho + ring.radius;
    const Double3 outwards = rho > 0 ? at.outwards : level_normal_to(ring.axis), up = at.height * ring.axis;
    const WireSoftening softening(beyond * outwards + up, wire_radius);
    const double height2 = at.height * at.height + softening.height2;
    const double furthest = std::sqrt(across * across + height2),
                 nearest = std::sqrt(beyond * beyond + height2);
    // The arithmetic and geometric means, each with its derivative with respect to the nearest distance.
    double a = furthest, b = nearest, da = 0, db = 1;
    for (int i = 0; i < 16 && a - b > 1e-13 * a; ++i) {
      const double root = std::sqrt(a * b), d_root = 0.5 * (a * db + b * da) / root;
      a = 0.5 * (a + b), da = 0.5 * (da + db);
      b = root, db = d_root;
    }
    const double mean = 0.5 * (a + b), by_nearest = 0.5 * (da + db);
    const double near_pull = by_nearest / nearest,
                 far_pull = (mean - nearest * by_nearest) / (furthest * furthest);
    const double radial = rho > 0 ? far_pull * across + near_pull * beyond : 0;
    return {ring.strength / mean,
            ring.strength / (mean * mean) *
                (radial * outwards + (far_pull + near_pull) * (up + softening.gradient))};
  }
};

}  // namespace efield
