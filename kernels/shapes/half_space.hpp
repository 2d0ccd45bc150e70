#pragma once

#include "kernels/shapes/form.hpp"

namespace efield {

/// The metal behind a conducting plane. Image charges give the field in front of it only.
struct HalfSpace {
  Double3 point;
  Double3 normal;  ///< Out of the metal. Zero if there is no such plane.
  double potential = 0;

  [[nodiscard]] EFIELD_SHARED bool exists() const { return dot(normal, normal) > 0; }
  [[nodiscard]] EFIELD_SHARED double height_of(Double3 at) const { return dot(at - point, normal); }
  [[nodiscard]] EFIELD_SHARED bool contains(Double3 at) const { return height_of(at) < 0; }

  [[nodiscard]] Double3 reflected_vector(Double3 vector) const {
    return vector - 2 * dot(vector, normal) * normal;
  }
  [[nodiscard]] Double3 reflected(Double3 at) const { return at - 2 * height_of(at) * normal; }
  /// The mirror image of a source, with the opposite charge.
  [[nodiscard]] ExtendedSource image_of(ExtendedSource source) const {
    source.centre = reflected(source.centre), source.arm = reflected_vector(source.arm);
    source.axis = -1.0 * reflected_vector(source.axis);  // which keeps a trapezoid's axes right-handed
    source.strength = -source.strength;
    return source;
  }
};

}  // namespace efield
