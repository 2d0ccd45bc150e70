// What the forms of ExtendedSource share.
#pragma once

#include <numbers>

#include "kernels/shapes/extended_source.hpp"

namespace efield {

/// What a form is, unless it says otherwise.
struct FormDefaults {
  /// Whether it is a wire with the radius of the scene's charges.
  static constexpr bool kIsWire = false;
  /// Whether it is a sphere or a circle whose field outside is that of a single point source.
  static constexpr bool kActsAsPoint = false;
  /// Whether it fills a volume, so that the field is continuous across its surface.
  static constexpr bool kIsSolid = false;
};

EFIELD_SHARED double norm(Double3 vector) { return std::sqrt(dot(vector, vector)); }

EFIELD_SHARED FieldSample operator*(double factor, const FieldSample& sample) {
  return {factor * sample.potential, factor * sample.field};
}

/// Beyond this many radii, closed forms lose digits, and quadrupole_field() is good to 1e-7.
inline constexpr double kQuadrupoleBeyond = 200;

/// The field of a unit source far from its centroid. `spread` is the source's tensor of second moments times
/// the offset, and `trace` is the trace of that tensor.
EFIELD_SHARED FieldSample quadrupole_field(Double3 offset, Double3 spread, double trace) {
  const double s = inverse_root(dot(offset, offset)), s2 = s * s, along = dot(offset, spread) * s2;
  return {s * (1 + 0.5 * s2 * (3 * along - trace)),
          s * s2 * ((1 + s2 * (7.5 * along - 1.5 * trace)) * offset - 3 * s2 * spread)};
}

/// An offset in cylindrical coordinates about a source's axis.
struct AxialOffset {
  double height, rho;
  Double3 outwards;  ///< Zero on the axis.

  EFIELD_SHARED AxialOffset(const ExtendedSource& source, Double3 offset)
      : height(dot(offset, source.axis)), rho(0), outwards(offset - height * source.axis) {
    rho = norm(outwards);
    if (rho > 0) outwards = {outwards.x / rho, outwards.y / rho, outwards.z / rho};
  }
};

/// A unit vector at right angles to `axis`, in the plane z = 0. For an axis along z it is x.
EFIELD_SHARED Double3 level_normal_to(Double3 axis) {
  const double level = std::sqrt(axis.x * axis.x + axis.y * axis.y);
  return level > 0 ? Double3{axis.y / level, -axis.x / level, 0} : Double3{1, 0, 0};
}

}  // namespace efield
