#pragma once

#include "kernels/shapes/form.hpp"

namespace efield {

/// Bulirsch's general complete elliptic integral (Numer. Math. 13, 1969), for kc > 0 and p > 0: the integral
/// over a quarter turn of (a cos² + b sin²) / ((cos² + p sin²) √(cos² + kc² sin²)). Boost.Math has none for
/// the device.
EFIELD_SHARED double complete_elliptic(double kc, double p, double a, double b) {
  double mean = 1, product = kc;
  p = std::sqrt(p), b /= p;
  for (int i = 0; i < 16; ++i) {
    const double per_p = 1 / p, step = product * per_p, earlier_a = a, earlier_mean = mean;
    a += b * per_p, b = 2 * (b + earlier_a * step);
    p += step, mean += kc;
    // The convergence is quadratic, so this leaves only rounding.
    if (std::fabs(earlier_mean - kc) <= 1e-8 * earlier_mean) break;
    kc = 2 * std::sqrt(product), product = kc * mean;
  }
  return 0.5 * std::numbers::pi * (b + a * mean) / (mean * (mean + p));
}

/// A circle of radius `a`, as seen from `rho` off its axis and `z` above it.
struct CircleView {
  double furthest;  ///< The distance to its furthest point.
  double kc;        ///< The nearest distance over the furthest.
  double gamma;     ///< (a - rho) / (a + rho), but never zero.

  EFIELD_SHARED CircleView(double a, double rho, double z)
      : furthest(std::sqrt((a + rho) * (a + rho) + z * z)),
        kc(std::fmax(std::sqrt((a - rho) * (a - rho) + z * z) / furthest, 1e-12)),
        gamma(a == rho ? 1e-17 : (a - rho) / (a + rho)) {}
};

/// The field of a disc of unit surface density: V, and E away from the axis and along it.
struct DiscField {
  double potential, radial, axial;

  EFIELD_SHARED DiscField(double a, double rho, double z) : potential(0), radial(0), axial(0) {
    const CircleView rim(a, rho, z);
    radial = 4 * a / rim.furthest * complete_elliptic(rim.kc, 1, -1, 1);
    // This is the solid angle of the disc.
    if (z != 0) {
      axial = (rim.gamma > 0 ? std::copysign(2 * std::numbers::pi, z) : 0) -
              2 * z / rim.furthest * (1 + rim.gamma) *
                  complete_elliptic(rim.kc, rim.gamma * rim.gamma, 1, rim.gamma);
    }
    // V grows in proportion when all lengths do, which gives it from its derivatives (Euler).
    potential = 4 * a * a / rim.furthest * complete_elliptic(rim.kc, 1, 1, 1) - rho * radial - z * axial;
  }
};

/// The far field of a disc or a cylinder.
EFIELD_SHARED FieldSample axial_quadrupole_field(const ExtendedSource& source, Double3 offset) {
  const double across = source.radius * source.radius / 4,
               along = source.half_length * source.half_length / 3;
  return source.strength *
         quadrupole_field(offset, across * offset + (along - across) * dot(offset, source.axis) * source.axis,
                          2 * across + along);
}

/// An evenly charged thin disc under the point law.
struct DiscForm : FormDefaults {
  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& disc, Double3 offset) {
    const AxialOffset at(disc, offset);
    return at.height * disc.axis + std::fmax(at.rho - disc.radius, 0.0) * at.outwards;
  }
  static double length(const ExtendedSource& disc) { return 2 * disc.radius; }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& disc, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    if (norm(offset) > kQuadrupoleBeyond * disc.radius) return axial_quadrupole_field(disc, offset);
    const AxialOffset at(disc, offset);
    const DiscField unit(disc.radius, at.rho, at.height);
    return disc.strength / (std::numbers::pi * disc.radius * disc.radius) *
           FieldSample{unit.potential, unit.radial * at.outwards + unit.axial * disc.axis};
  }
};

}  // namespace efield
