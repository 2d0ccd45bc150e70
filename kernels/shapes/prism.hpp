#pragma once

#include "kernels/shapes/trapezoid.hpp"

namespace efield {

/// An evenly charged prism on a trapezoid, under the point law. By the divergence theorem, E is the sum over
/// its faces of normal × Φ, and V that of ½ depth × Φ, where Φ is a face's potential at unit density.
struct PrismForm : FormDefaults {
  static constexpr bool kIsSolid = true;

  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& prism, Double3 offset) {
    const Double3 at = to_local(prism, offset);
    const OutlineOffset outline(prism.trapezoid, at);
    const double beyond = std::fabs(at.z) - prism.half_length;
    const Double3 from_end{0, 0, at.z < 0 ? -beyond : beyond};
    if (beyond > 0) return from_local(prism, from_end + (outline.is_inside ? Double3{} : outline.offset));
    return from_local(prism, outline.is_inside && -beyond < norm(outline.offset) ? from_end : outline.offset);
  }
  static double length(const ExtendedSource& prism) { return 5 * prism.radius; }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& prism, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const double h = prism.half_length;
    if (norm(offset) > kQuadrupoleBeyond * (prism.radius + h))
      return trapezoid_quadrupole_field(prism, offset);
    const Double3 at = to_local(prism, offset);
    FieldSample sum;
    for (int end = -1; end <= 1; end += 2) {
      const double depth = h - end * at.z;
      sum = sum + field_of_quadrilateral(prism.trapezoid.corners, {at.x, at.y, depth}).potential *
                      FieldSample{0.5 * depth, {0, 0, 1.0 * end}};
    }
    for (int corner = 0; corner < 4; ++corner) {
      const SideView side(prism.trapezoid.corners, corner, at);
      if (side.length == 0) continue;
      const double w = 0.5 * side.length;
      const Double2 wall[4]{{-w, -h}, {w, -h}, {w, h}, {-w, h}};
      sum = sum + field_of_quadrilateral(wall, {side.ahead, at.z, side.inside}).potential *
                      FieldSample{0.5 * side.inside, {side.outwards.x, side.outwards.y, 0}};
    }
    return prism.strength / (2 * h * prism.trapezoid.area) *
           FieldSample{sum.potential, from_local(prism, sum.field)};
  }
};

}  // namespace efield
