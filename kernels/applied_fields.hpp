#pragma once

#include "kernels/maths.hpp"

namespace efield {

/// The applied fields at one point, in SI. Potentials are zero at the origin.
struct LocalFields {
  FieldSample electric;
  Double3 magnetic;
  Double3 gravity;  ///< The acceleration of free fall.
  double gravity_potential = 0;
};

/// The fields that come from outside the scene, for the host and the device. Whatever depends on them asks
/// at(), and so does not assume that they are uniform.
struct AppliedFields {
  Double3 electric, magnetic, gravity;

  [[nodiscard]] EFIELD_SHARED LocalFields at(Double3 point) const {
    return {{-dot(electric, point), electric}, magnetic, gravity, -dot(gravity, point)};
  }
};

}  // namespace efield
