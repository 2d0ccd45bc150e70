// A panel that is a boundary element, prepared for sums over many points or many panels.
#pragma once

#include "kernels/shapes/panel.hpp"

namespace efield {

EFIELD_SHARED bool is_panel_element(const ExtendedSource& source) {
  return source.kind == ExtendedSource::Kind::panel && source.induced;
}

/// In the plane z = 0 of a symmetric scene, a panel above stands for its mirror image too: 2 for one above, 0
/// for one below, and 1 for one that is its own image.
EFIELD_SHARED int mirror_weight(const ExtendedSource& panel) {
  return std::fabs(panel.centre.z) < 1e-7 * panel.radius ? 1 : (panel.centre.z > 0 ? 2 : 0);
}

// clang-format off
enum class PanelTerm {
  x, y, z, x_low, y_low, z_low,                  // the centre, each coordinate as a sum of two numbers
  strength, density, reach2, in_plane,           // the last is the height that counts as zero
  xx, xy, xz, yy, yz, zz,                        // the second moments, less their trace
  ux, uy, uz, vx, vy, vz, nx, ny, nz,            // the trapezoid's axes
  x0, x1, x2, x3, bottom, top,                   // its corners
  right_x, right_y, left_x, left_y,              // unit vectors up its right side and down its left
  count
};
// clang-format on
inline constexpr int kPanelTerms = static_cast<int>(PanelTerm::count);

struct PanelUnits {
  Double3 origin;
  double length = 1, strength = 1;

  /// Converts V and E to SI.
  [[nodiscard]] EFIELD_SHARED FieldSample in_si(const FieldSample& sample) const {
    return strength / length * FieldSample{sample.potential, 1 / length * sample.field};
  }
};

template <class Real>
struct PanelTerms {
  Real values[kPanelTerms];

  PanelTerms() = default;
  /// `weight` multiplies the panel's strength.
  EFIELD_SHARED PanelTerms(const ExtendedSource& panel, const PanelUnits& units, double weight) {
    const Trapezoid& base = panel.trapezoid;
    const auto& c = base.corners;
    const double s = 1 / units.length, s2 = s * s, strength = weight * panel.strength / units.strength;
    const Double3 at = s * (panel.centre - units.origin), u = panel.arm, n = panel.axis, v = cross(n, u);
    const Double3 of_u = s2 * (base.xx * u + base.xy * v), of_v = s2 * (base.xy * u + base.yy * v);
    const double mean = s2 * (base.xx + base.yy) / 3, reach = s * PanelForm::reach(panel);
    const SideView right(c, 1, {}), left(c, 3, {});
    const auto low = [](double value) { return value - static_cast<Real>(value); };
    // clang-format off
    const double all[kPanelTerms]{
        at.x, at.y, at.z, low(at.x), low(at.y), low(at.z),
        strength, strength / (s2 * base.area), reach * reach, s * PanelForm::in_plane(panel),
        u.x * of_u.x + v.x * of_v.x - mean, u.x * of_u.y + v.x * of_v.y, u.x * of_u.z + v.x * of_v.z,
        u.y * of_u.y + v.y * of_v.y - mean, u.y * of_u.z + v.y * of_v.z, u.z * of_u.z + v.z * of_v.z - mean,
        u.x, u.y, u.z, v.x, v.y, v.z, n.x, n.y, n.z,
        s * c[0].x, s * c[1].x, s * c[2].x, s * c[3].x, s * c[0].y, s * c[3].y,
        right.along.x, right.along.y, left.along.x, left.along.y};
    // clang-format on
    EFIELD_UNROLL
    for (int i = 0; i < kPanelTerms; ++i) values[i] = static_cast<Real>(all[i]);
  }

  EFIELD_SHARED Real operator[](PanelTerm term) const { return values[static_cast<int>(term)]; }
};

/// Whether floats resolve a grid of points that is `span` wide, however close to the panel it is.
EFIELD_SHARED bool suits_floats(const ExtendedSource& panel, double span) {
  return span > 1e-3 * panel.radius;
}

}  // namespace efield
