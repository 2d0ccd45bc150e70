#pragma once

#include "kernels/shapes/curves.hpp"

namespace efield {

/// A thin cylinder, endless along z, under the line law.
struct TubeForm : CircularCurve {
  static constexpr bool kIsWire = false;
  static constexpr bool kActsAsPoint = true;

  static EFIELD_SHARED FieldSample field(const ExtendedSource& tube, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const double r2 = dot(offset, offset), radius2 = tube.radius * tube.radius;
    const UnitField<double> unit = LineLaw::outside(std::fmax(r2, radius2));
    return {tube.strength * unit.potential, (r2 < radius2 ? 0 : tube.strength * unit.field) * offset};
  }
};

}  // namespace efield
