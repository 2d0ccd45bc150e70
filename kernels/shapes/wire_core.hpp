#pragma once

#include "kernels/maths.hpp"

namespace efield {

/// Within a wire, a point counts as lifted out of the wire's plane. That gives a long wire the potential of a
/// uniform cylinder on its axis, and a field that is continuous and is the potential's gradient.
struct WireLift {
  double height2;
  Double3 gradient;  ///< Of half of height2.

  EFIELD_SHARED WireLift(Double3 from_wire, double thickness) {
    constexpr double kOnAxis = 0.36787944117144233;  // 1/e
    const double depth = std::fmax(1 - dot(from_wire, from_wire) / (thickness * thickness), 0.0);
    height2 = kOnAxis * thickness * thickness * depth * depth;
    gradient = -2 * kOnAxis * depth * from_wire;
  }
};

}  // namespace efield
