#pragma once

#include "kernels/maths.hpp"

namespace efield {

/// Charge spread over a curve or a surface, in SI and double precision, as the kernels sum it. The bodies of
/// a scene, the boundary elements of its conductors and image charges all become these. closed_forms.hpp has
/// their fields.
struct ExtendedSource {
  /// Each kind has a header of the same name in this folder.
  enum class Kind { strip, tube, rod, ring, shell };
  Kind kind;
  bool induced;  ///< Whether the source is part of a conductor's surface charge.
  Double3 centre;
  Double3 arm;    ///< The unit vector along a strip or a rod. For a shell or a tube, the offset of its pole.
  double radius;  ///< For a strip or a rod, half its length.
  double strength;  ///< k times its whole charge, free and bound.
};

}  // namespace efield
