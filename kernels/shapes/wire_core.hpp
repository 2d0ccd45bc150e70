#pragma once

#include "kernels/maths.hpp"

namespace efield {

/// Removes the singularity on a wire's axis: a point inside the wire is treated as if displaced out of the
/// wire's plane by √height2. A long wire then has the on-axis potential of a uniform cylinder, and its field
/// is continuous and consistent with the potential.
struct WireSoftening {
  double height2;
  Double3 gradient;  ///< The gradient of height2 / 2.

  EFIELD_SHARED WireSoftening(Double3 from_wire, double wire_radius) {
    constexpr double kOnAxis = 0.36787944117144233;  // 1/e
    const double depth = std::fmax(1 - dot(from_wire, from_wire) / (wire_radius * wire_radius), 0.0);
    height2 = kOnAxis * wire_radius * wire_radius * depth * depth;
    gradient = -2 * kOnAxis * depth * from_wire;
  }
};

}  // namespace efield
