#pragma once

#include "kernels/shapes/trapezoid.hpp"

namespace efield {

/// An evenly charged flat trapezoid under the point law.
struct PanelForm : FormDefaults {
  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& panel, Double3 offset) {
    const Double3 at = to_local(panel, offset);
    const OutlineOffset outline(panel.trapezoid, at);
    return from_local(panel, (outline.is_inside ? Double3{} : outline.offset) + Double3{0, 0, at.z});
  }
  static double length(const ExtendedSource& panel) { return panel.induced ? 0 : 2 * panel.radius; }

  /// The distance beyond which it counts as a quadrupole. For a boundary element that errs by 1e-4 of its own
  /// field, which is far less than taking its charge as even does.
  static EFIELD_SHARED double reach(const ExtendedSource& panel) {
    return (panel.induced ? 6 : kQuadrupoleBeyond) * panel.radius;
  }

  /// A point within this height counts as in the plane, so that rounding does not decide its side.
  static EFIELD_SHARED double in_plane(const ExtendedSource& panel) {
    return 1e-14 *
           (panel.radius + std::fabs(panel.centre.x) + std::fabs(panel.centre.y) + std::fabs(panel.centre.z));
  }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& panel, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    return dot(offset, offset) > reach(panel) * reach(panel) ? trapezoid_quadrupole_field(panel, offset)
                                                             : near_field(panel, offset);
  }

  static EFIELD_SHARED FieldSample near_field(const ExtendedSource& panel, Double3 offset) {
    Double3 at = to_local(panel, offset);
    if (std::fabs(at.z) < in_plane(panel)) at.z = 0;
    const FieldSample unit = field_of_quadrilateral(panel.trapezoid.corners, at);
    return panel.strength / panel.trapezoid.area * FieldSample{unit.potential, from_local(panel, unit.field)};
  }
};

}  // namespace efield
