#pragma once

#include "kernels/shapes/curves.hpp"

namespace efield {

/// A thin cylinder, endless along z, under the line law. Its outside field is that of a line charge at its
/// pole, `centre + arm`, so it is evenly charged if `arm` is zero.
struct TubeForm : CircularCurve {
  static constexpr bool kActsAsPoint = true;

  static EFIELD_SHARED FieldSample field(const ExtendedSource& tube, Double3 offset,
                                         double /*wire_radius*/ = 0) {
    return field_of_pole<LineLaw>(tube, offset);
  }
};

}  // namespace efield
