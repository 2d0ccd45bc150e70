// What the straight and the circular kinds of ExtendedSource share. Offsets are from the source's centre.
#pragma once

#include "kernels/shapes/form.hpp"

namespace efield {

struct StraightCurve : FormDefaults {
  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& source, Double3 offset) {
    return offset - clamp_magnitude(dot(offset, source.arm), source.radius) * source.arm;
  }
  static double length(const ExtendedSource& source) { return 2 * source.radius; }
  /// The offset of the point at the fraction `share` of the segment's length.
  static Double3 at(const ExtendedSource& source, double share) {
    return (2 * share - 1) * source.radius * source.arm;
  }
};

/// The point at `radius` from the origin in the direction of `radial`, or along x if that is zero.
EFIELD_SHARED Double3 at_radius(Double3 radial, double radius) {
  const double distance = std::sqrt(dot(radial, radial));
  return distance > 0 ? radius / distance * radial : Double3{radius, 0, 0};
}

struct CircularCurve : FormDefaults {
  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& source, Double3 offset) {
    const AxialOffset at(source, offset);
    return offset - source.radius * (at.rho > 0 ? at.outwards : level_normal_to(source.axis));
  }
  static double length(const ExtendedSource& source) { return 2 * std::numbers::pi * source.radius; }
  static Double3 at(const ExtendedSource& source, double share) {
    const double angle = 2 * std::numbers::pi * share;
    const Double3 start = level_normal_to(source.axis);
    return source.radius * (std::cos(angle) * start + std::sin(angle) * cross(source.axis, start));
  }
};

/// The field of a shell or a tube. Outside, it acts as a charge at its pole, and inside as the Kelvin image
/// of that charge.
template <class Law>
EFIELD_SHARED FieldSample field_of_pole(const ExtendedSource& source, Double3 offset) {
  const double radius2 = source.radius * source.radius;
  const double depth = radius2 - dot(offset, offset);
  const double inside = depth > 0 ? 1 - dot(source.arm, source.arm) / radius2 : 0;
  const Double3 from_pole = offset - source.arm;
  const UnitField<double> unit = Law::outside(dot(from_pole, from_pole) + inside * depth);
  return {source.strength * unit.potential, source.strength * unit.field * (from_pole - inside * offset)};
}

}  // namespace efield
