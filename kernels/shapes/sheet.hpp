#pragma once

#include "kernels/shapes/form.hpp"

namespace efield {

/// An evenly charged infinite plane, under either law. V is zero on it.
struct SheetForm : FormDefaults {
  static EFIELD_SHARED Double3 from_nearest(const ExtendedSource& sheet, Double3 offset) {
    return dot(offset, sheet.axis) * sheet.axis;
  }
  static double length(const ExtendedSource& /*sheet*/) { return HUGE_VAL; }

  static EFIELD_SHARED FieldSample field(const ExtendedSource& sheet, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    const double height = dot(offset, sheet.axis), side = height > 0 ? 1 : (height < 0 ? -1 : 0);
    return 2 * std::numbers::pi * sheet.strength * side * FieldSample{-height, sheet.axis};
  }
};

}  // namespace efield
