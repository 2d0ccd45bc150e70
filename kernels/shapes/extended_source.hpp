#pragma once

#include "kernels/maths.hpp"

namespace efield {

struct Double2 {
  double x = 0, y = 0;
};

/// A trapezoid in its own plane, with its centroid at the origin. The corners run anticlockwise, and the
/// first and third sides lie along x. One of those two may have no length.
struct Trapezoid {
  Double2 corners[4];
  double area = 0;
  double xx = 0, xy = 0, yy = 0;  ///< The means of these products over it.
};

/// Charge spread over a curve, a surface or a volume, in SI and double precision, as the kernels sum it. The
/// bodies of a scene, their boundary elements and image charges all become these. closed_forms.hpp has their
/// fields.
struct ExtendedSource {
  /// Each kind has a header of the same name in this folder.
  enum class Kind {
    strip,
    tube,
    round_bar,
    bar,
    rod,
    ring,
    shell,
    ball,
    disc,
    cylinder,
    panel,
    prism,
    sheet
  };
  Kind kind;
  bool induced;  ///< Whether the source is a conductor's surface charge, or a dielectric's bound charge.
  Double3 centre;
  /// The unit vector along a strip or a rod, or a trapezoid's x. For a shell or a tube, the offset of its
  /// pole.
  Double3 arm;
  /// For a strip or a rod, half its length. With a trapezoid, the distance to the furthest corner.
  double radius;
  double strength;        ///< k times its whole charge, free and bound. For a sheet, that of a square metre.
  Double3 axis{0, 0, 1};  ///< The unit axis of what is round, or the unit normal of what is flat.
  double inner_radius = 0;  ///< Of a ball or a round bar.
  double half_length = 0;   ///< Of a cylinder or a prism, along the axis.
  Trapezoid trapezoid{};    ///< Of a panel, a prism or a bar.
};

}  // namespace efield
