// The closed forms for continuous charge, in SI and double precision, for the host and the device.
#pragma once

#include "kernels/maths.hpp"

namespace efield {

/// Charge on a curve or a surface whose centre is in the plane z = 0.
struct ExtendedSource {
  enum class Kind {
    strip,  ///< A segment under the line law.
    tube,   ///< A circle under the line law.
    rod,    ///< A segment under the point law.
    ring,   ///< A circle under the point law.
    shell,  ///< A sphere, so charged that from outside it acts as a point at `arm` from its centre.
  };

  Kind kind;
  bool induced;  ///< It is part of a conductor's surface.
  Double3 centre;
  Double3 arm;    ///< For a segment, the unit vector along it.
  double radius;  ///< For a segment, half its length.
  double strength;

  [[nodiscard]] EFIELD_SHARED bool is_straight() const { return kind == Kind::strip || kind == Kind::rod; }
  /// Rods and rings are as thick as charges are. The others have no thickness.
  [[nodiscard]] EFIELD_SHARED bool is_wire() const { return kind == Kind::rod || kind == Kind::ring; }

  /// From its nearest point.
  [[nodiscard]] EFIELD_SHARED Double3 offset_to(Double3 point) const {
    const Double3 offset = point - centre;
    if (is_straight()) return offset - clamp_magnitude(dot(offset, arm), radius) * arm;
    const Double3 radial{offset.x, offset.y, kind == Kind::shell ? offset.z : 0};
    const double distance = std::sqrt(dot(radial, radial));
    return offset - (distance > 0 ? radius / distance * radial : Double3{radius, 0, 0});
  }

  /// Whether its field can be interpolated over a square of this side around the point.
  [[nodiscard]] EFIELD_SHARED bool is_far(Double3 point, double side, double thickness) const {
    constexpr double kToCorner = 0.71, kClear = 1.7;
    const Double3 offset = offset_to(point);
    const double gap = std::sqrt(dot(offset, offset));
    if (kind != Kind::shell && kind != Kind::tube)
      return gap >= std::fmax(kClear * side, kToCorner * side + (is_wire() ? thickness : 0));
    // On either side of its surface the field is that of one point.
    const Double3 from_pole = point - centre - arm;
    return gap >= kToCorner * side && dot(from_pole, from_pole) >= kClear * kClear * side * side;
  }
};

/// Beyond 25 half-lengths, where this is the squared ratio, a strip's multipole series is good to 1e-12.
inline constexpr double kStripSeriesBelow = 1.0 / 625;
/// The field at a strip's very edge is infinite. It is taken at this squared share of the half-length away.
inline constexpr double kStripEdge2 = 1e-24;

/// The field of a strip of unit strength at x along it and y across, in powers of u = h² / (x - iy)².
template <class Real>
struct StripSeries {
  Real potential, along, across;

  EFIELD_SHARED StripSeries(Real x, Real y, Real h2) {
    const Real r2 = x * x + y * y, per_r2 = reciprocal(r2), scale = h2 * per_r2 * per_r2;
    const Real a1 = scale * (x * x - y * y), b1 = scale * 2 * x * y;
    const Real a2 = a1 * a1 - b1 * b1, b2 = 2 * a1 * b1, a3 = a2 * a1 - b2 * b1, b3 = a2 * b1 + b2 * a1;
    const Real real = 1 + a1 * Real(1.0 / 3) + a2 * Real(1.0 / 5) + a3 * Real(1.0 / 7);
    const Real imaginary = b1 * Real(1.0 / 3) + b2 * Real(1.0 / 5) + b3 * Real(1.0 / 7);
    potential = a1 * Real(1.0 / 3) + a2 * Real(1.0 / 10) + a3 * Real(1.0 / 21) - logarithm(r2);
    along = 2 * per_r2 * (x * real - y * imaginary);
    across = 2 * per_r2 * (x * imaginary + y * real);
  }
};

/// kernels/field/cpu/extended_field.cpp has the same for vectors.
EFIELD_SHARED FieldSample strip_field(const ExtendedSource& strip, Double3 offset) {
  const double h = strip.radius, s = strip.strength;
  const double x = offset.x * strip.arm.x + offset.y * strip.arm.y;
  const double y = offset.y * strip.arm.x - offset.x * strip.arm.y;
  const double r2 = x * x + y * y;
  double potential = 0, along = 0, across = 0;
  if (h * h < kStripSeriesBelow * r2) {
    const StripSeries<double> unit(x, y, h * h);
    potential = s * unit.potential, along = s * unit.along, across = s * unit.across;
  } else {
    const double behind = std::log(std::fmax((x + h) * (x + h) + y * y, kStripEdge2 * h * h));
    const double ahead = std::log(std::fmax((x - h) * (x - h) + y * y, kStripEdge2 * h * h));
    const double angle = y == 0 ? 0 : std::atan2(2 * h * y, r2 - h * h);
    const double density = s / (2 * h);
    potential = density * ((x - h) * ahead - (x + h) * behind + 4 * h - 2 * y * angle);
    along = density * (behind - ahead);
    across = 2 * density * angle;
  }
  return {potential,
          {along * strip.arm.x - across * strip.arm.y, along * strip.arm.y + across * strip.arm.x, 0}};
}

EFIELD_SHARED FieldSample tube_field(const ExtendedSource& tube, Double3 offset) {
  const double r2 = dot(offset, offset), radius2 = tube.radius * tube.radius;
  const Influence<double> unit = LineLaw::outside(std::fmax(r2, radius2));
  return {tube.strength * unit.potential, (r2 < radius2 ? 0 : tube.strength * unit.field) * offset};
}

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

EFIELD_SHARED FieldSample rod_field(const ExtendedSource& rod, Double3 offset, double thickness) {
  const double h = rod.radius, x = dot(offset, rod.arm);
  const double y = offset.y * rod.arm.x - offset.x * rod.arm.y;
  const Double3 radial{-y * rod.arm.y, y * rod.arm.x, offset.z};
  const WireLift lift(radial + (x - clamp_magnitude(x, h)) * rod.arm, thickness);
  const double rho2 = dot(radial, radial) + lift.height2;
  const double u1 = h + x, u2 = h - x, r1 = std::sqrt(u1 * u1 + rho2), r2 = std::sqrt(u2 * u2 + rho2);
  // r1 + r2 - 2h, without the cancellation beside the rod.
  const double excess = (u1 > 0 ? rho2 / (r1 + u1) : r1 - u1) + (u2 > 0 ? rho2 / (r2 + u2) : r2 - u2);
  const double pull = 2 * rod.strength / (excess * (excess + 4 * h));
  return {rod.strength / (2 * h) * std::log1p(4 * h / excess),
          pull * (u1 / r1 - u2 / r2) * rod.arm + pull * (1 / r1 + 1 / r2) * (radial + lift.gradient)};
}

/// V is the strength over the arithmetic-geometric mean of the furthest and the nearest distance (Gauss).
EFIELD_SHARED FieldSample ring_field(const ExtendedSource& ring, Double3 offset, double thickness) {
  const double rho = std::sqrt(offset.x * offset.x + offset.y * offset.y);
  const Double3 outwards = rho > 0 ? Double3{offset.x / rho, offset.y / rho, 0} : Double3{1, 0, 0};
  const double beyond = rho - ring.radius, across = rho + ring.radius;
  const Double3 up{0, 0, offset.z};
  const WireLift lift(beyond * outwards + up, thickness);
  const double height2 = offset.z * offset.z + lift.height2;
  const double furthest = std::sqrt(across * across + height2),
               nearest = std::sqrt(beyond * beyond + height2);
  // Each mean with its derivative by the nearest distance.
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
  return {ring.strength / mean, ring.strength / (mean * mean) *
                                    (radial * outwards + (far_pull + near_pull) * (up + lift.gradient))};
}

/// Inside, it acts as the Kelvin image of its pole.
EFIELD_SHARED FieldSample shell_field(const ExtendedSource& shell, Double3 offset) {
  const double radius2 = shell.radius * shell.radius;
  const double depth = radius2 - dot(offset, offset);
  const double inside = depth > 0 ? 1 - dot(shell.arm, shell.arm) / radius2 : 0;
  const Double3 from_pole = offset - shell.arm;
  const Influence<double> unit = PointLaw::outside(dot(from_pole, from_pole) + inside * depth);
  return {shell.strength * unit.potential, shell.strength * unit.field * (from_pole - inside * offset)};
}

/// At `offset` from the source's centre.
EFIELD_SHARED FieldSample field_of(const ExtendedSource& source, Double3 offset, double thickness) {
  switch (source.kind) {
    case ExtendedSource::Kind::strip:
      return strip_field(source, offset);
    case ExtendedSource::Kind::tube:
      return tube_field(source, offset);
    case ExtendedSource::Kind::rod:
      return rod_field(source, offset, thickness);
    case ExtendedSource::Kind::ring:
      return ring_field(source, offset, thickness);
    default:
      return shell_field(source, offset);
  }
}

}  // namespace efield
