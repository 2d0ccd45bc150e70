#pragma once

#include "kernels/shapes/strip.hpp"
#include "kernels/shapes/trapezoid.hpp"

namespace efield {

/// An evenly charged prism on a trapezoid, endless along z, under the line law. Its field is a sum over its
/// sides, like that of PrismForm.
struct BarForm : FormDefaults {
  static constexpr bool kIsSolid = true;

  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& bar, Double3 offset) {
    return from_local(bar, OutlineOffset(bar.trapezoid, to_local(bar, offset)).offset);
  }
  static double length(const ExtendedSource& bar) { return 5 * bar.radius; }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& bar, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const Double3 at = to_local(bar, offset);
    const FieldSample unit = norm(at) > kQuadrupoleBeyond * bar.radius ? far_field(bar.trapezoid, at)
                                                                       : near_field(bar.trapezoid, at);
    return bar.strength * FieldSample{unit.potential, from_local(bar, unit.field)};
  }

 private:
  static EFIELD_SHARED FieldSample near_field(const Trapezoid& base, Double3 at) {
    FieldSample sum{base.area, {}};
    for (int corner = 0; corner < 4; ++corner) {
      const SideView side(base.corners, corner, at);
      if (side.length == 0) continue;
      sum = sum + side.length * StripForm::unit_field(side.ahead, side.inside, 0.5 * side.length).potential *
                      FieldSample{0.5 * side.inside, {side.outwards.x, side.outwards.y, 0}};
    }
    return 1 / base.area * sum;
  }

  static EFIELD_SHARED FieldSample far_field(const Trapezoid& base, Double3 at) {
    const double per_r2 = 1 / dot(at, at), stretch = base.xx - base.yy;
    const Double3 spread{stretch * at.x + 2 * base.xy * at.y, 2 * base.xy * at.x - stretch * at.y, 0};
    const double quadrupole = dot(at, spread) * per_r2 * per_r2;
    return {std::log(per_r2) + quadrupole, 2 * per_r2 * ((1 + 2 * quadrupole) * at - per_r2 * spread)};
  }
};

}  // namespace efield
