#pragma once

#include "kernels/shapes/curves.hpp"

namespace efield {

/// A spherical surface charge whose outside field is that of a point charge at its pole, `centre + arm`.
struct ShellForm {
  static constexpr bool kIsWire = false;
  static constexpr bool kActsAsPoint = true;

  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& shell, Double3 offset) {
    return offset - at_radius(offset, shell.radius);
  }

  static double length(const ExtendedSource& shell) { return CircularCurve::length(shell); }

  /// Inside, it acts as the Kelvin image of its pole.
  static EFIELD_SHARED FieldSample field(const ExtendedSource& shell, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const double radius2 = shell.radius * shell.radius;
    const double depth = radius2 - dot(offset, offset);
    const double inside = depth > 0 ? 1 - dot(shell.arm, shell.arm) / radius2 : 0;
    const Double3 from_pole = offset - shell.arm;
    const UnitField<double> unit = PointLaw::outside(dot(from_pole, from_pole) + inside * depth);
    return {shell.strength * unit.potential, shell.strength * unit.field * (from_pole - inside * offset)};
  }
};

}  // namespace efield
