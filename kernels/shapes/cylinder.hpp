#pragma once

#include "kernels/gauss_rule.hpp"
#include "kernels/shapes/disc.hpp"

namespace efield {

/// An evenly charged solid cylinder under the point law. The divergence theorem turns its field into
/// integrals over its ends and its wall.
struct CylinderForm : FormDefaults {
  static constexpr bool kIsSolid = true;

  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& cylinder, Double3 offset) {
    const AxialOffset at(cylinder, offset);
    double out = at.rho - cylinder.radius, up = std::fabs(at.height) - cylinder.half_length;
    const double least = std::fmin(std::fmax(out, up), 0.0);
    out = out < least ? 0 : out, up = up < least ? 0 : up;
    return out * (at.rho > 0 ? at.outwards : level_normal_to(cylinder.axis)) +
           (at.height < 0 ? -up : up) * cylinder.axis;
  }
  static double length(const ExtendedSource& cylinder) {
    return 4 * (cylinder.radius + cylinder.half_length);
  }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& cylinder, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const double a = cylinder.radius, h = cylinder.half_length;
    if (norm(offset) > kQuadrupoleBeyond * (a + h)) return axial_quadrupole_field(cylinder, offset);
    const AxialOffset at(cylinder, offset);
    const double above = at.height - h, below = at.height + h;
    const double top = DiscField(a, at.rho, above).potential, bottom = DiscField(a, at.rho, below).potential;
    const double radial = wall_pull(a, at.rho, below) - wall_pull(a, at.rho, above);
    const double wall = wall_potential(a, at.rho, below) - wall_potential(a, at.rho, above);
    return cylinder.strength / (2 * std::numbers::pi * a * a * h) *
           FieldSample{0.5 * (below * bottom - above * top + a * wall - at.rho * radial),
                       radial * at.outwards + (top - bottom) * cylinder.axis};
  }

 private:
  /// The integral of cos φ / distance over the wall, from the point's own height to `z` below it.
  static EFIELD_SHARED double wall_pull(double a, double rho, double z) {
    const CircleView rim(a, rho, z);
    return 4 * a * z / rim.furthest *
           (complete_elliptic(rim.kc, rim.gamma * rim.gamma, 1, 0) - complete_elliptic(rim.kc, 1, 1, 0));
  }

  /// The same for 1 / distance. This has no closed form, so it is integrated round the rim, in steps that
  /// grow from the nearest point.
  static EFIELD_SHARED double wall_potential(double a, double rho, double z) {
    if (z == 0) return 0;
    const double nearest2 = (a - rho) * (a - rho) + z * z, larger = std::fmax(a, rho);
    const auto term = [&](double half_angle) {
      const double sine = std::sin(half_angle);
      return std::log((std::fabs(z) + std::sqrt(nearest2 + 4 * a * rho * sine * sine)) / larger);
    };
    constexpr double kEnd = 0.5 * std::numbers::pi;
    double sum = 0, from = 0, to = std::fmax(1.5 * CircleView(a, rho, z).kc, 1e-9);
    for (; from < kEnd; from = to, to *= 3) sum += gauss_legendre(from, std::fmin(to, kEnd), term);
    return 4 * a * (z < 0 ? -sum : sum);
  }
};

}  // namespace efield
