#pragma once

#include "kernels/shapes/curves.hpp"

namespace efield {

/// A spherical surface charge whose outside field is that of a point charge at its pole, `centre + arm`.
struct ShellForm : FormDefaults {
  static constexpr bool kActsAsPoint = true;

  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& shell, Double3 offset) {
    return offset - at_radius(offset, shell.radius);
  }

  static double length(const ExtendedSource& shell) { return CircularCurve::length(shell); }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& shell, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    return field_of_pole<PointLaw>(shell, offset);
  }
};

}  // namespace efield
