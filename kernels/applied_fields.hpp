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

/// The externally applied fields, for the host and the device. Callers use at(), so that they do not assume
/// that the fields are uniform.
struct AppliedFields {
  Double3 electric, magnetic, gravity;

  [[nodiscard]] EFIELD_SHARED LocalFields at(Double3 point) const {
    return {{-dot(electric, point), electric}, magnetic, gravity, -dot(gravity, point)};
  }
};

}  // namespace efield
