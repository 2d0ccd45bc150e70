#pragma once

#include "kernels/shapes/curves.hpp"

namespace efield {

/// The multipole series is used where (half-length / distance)² is below this. Beyond these 25 half-lengths
/// it is accurate to 1e-12.
inline constexpr double kStripSeriesBelow = 1.0 / 625;
/// The field at a strip's edge is infinite, so the squared distance to an edge is clamped to at least this
/// fraction of the squared half-length.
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

/// A flat strip, endless along z, under the line law.
struct StripForm : StraightCurve {
  /// At `x` along a strip of unit strength and half-length `h`, and `y` across it.
  /// kernels/field/cpu/extended_field.cpp has a SIMD version of this function.
  static EFIELD_SHARED FieldSample unit_field(double x, double y, double h) {
    const double r2 = x * x + y * y;
    if (h * h < kStripSeriesBelow * r2) {
      const StripSeries<double> series(x, y, h * h);
      return {series.potential, {series.along, series.across, 0}};
    }
    const double behind = std::log(std::fmax((x + h) * (x + h) + y * y, kStripEdge2 * h * h));
    const double ahead = std::log(std::fmax((x - h) * (x - h) + y * y, kStripEdge2 * h * h));
    const double angle = y == 0 ? 0 : std::atan2(2 * h * y, r2 - h * h);
    return 1 / (2 * h) *
           FieldSample{(x - h) * ahead - (x + h) * behind + 4 * h - 2 * y * angle,
                       {behind - ahead, 2 * angle, 0}};
  }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& strip, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const Double3 along = strip.arm, across{-along.y, along.x, 0};
    const FieldSample unit = unit_field(dot(offset, along), dot(offset, across), strip.radius);
    return strip.strength * FieldSample{unit.potential, unit.field.x * along + unit.field.y * across};
  }
};

}  // namespace efield
