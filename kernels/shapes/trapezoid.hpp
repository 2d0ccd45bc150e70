// What panels, prisms and bars share. Local coordinates are the trapezoid's own x and y, and the axis.
#pragma once

#include "kernels/shapes/form.hpp"

namespace efield {

EFIELD_SHARED Double3 to_local(const ExtendedSource& source, Double3 vector) {
  return {dot(vector, source.arm), dot(vector, cross(source.axis, source.arm)), dot(vector, source.axis)};
}

EFIELD_SHARED Double3 from_local(const ExtendedSource& source, Double3 local) {
  return local.x * source.arm + local.y * cross(source.axis, source.arm) + local.z * source.axis;
}

/// The side that starts at one corner of a trapezoid, as seen from a point.
struct SideView {
  Double2 along, outwards;  ///< Unit vectors, or zero if the side has no length.
  double length;
  double ahead;   ///< How far along the side the point is, from its middle.
  double inside;  ///< How far the point is on the inner side.

  EFIELD_SHARED SideView(const Double2 (&corners)[4], int corner, Double3 point)
      : length(0), ahead(0), inside(0) {
    const Double2 from = corners[corner], to = corners[(corner + 1) % 4];
    length = std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    const double per_length = length > 0 ? 1 / length : 0;
    along = {per_length * (to.x - from.x), per_length * (to.y - from.y)}, outwards = {along.y, -along.x};
    ahead = (point.x - from.x) * along.x + (point.y - from.y) * along.y - 0.5 * length;
    inside = (from.x - point.x) * outwards.x + (from.y - point.y) * outwards.y;
  }
};

/// The offset of a point from the nearest point of a trapezoid's outline, within its plane.
struct OutlineOffset {
  Double3 offset{HUGE_VAL, 0, 0};
  bool is_inside = true;

  EFIELD_SHARED OutlineOffset(const Trapezoid& trapezoid, Double3 point) {
    for (int corner = 0; corner < 4; ++corner) {
      const SideView side(trapezoid.corners, corner, point);
      if (side.length == 0) continue;
      const double beyond = side.ahead - clamp_magnitude(side.ahead, 0.5 * side.length);
      const Double3 own{beyond * side.along.x - side.inside * side.outwards.x,
                        beyond * side.along.y - side.inside * side.outwards.y, 0};
      if (dot(own, own) < dot(offset, offset)) offset = own;
      is_inside = is_inside && side.inside >= 0;
    }
  }
};

/// The field of a convex quadrilateral of unit surface density in the plane z = 0, whose corners run
/// anticlockwise. In that plane, Ez is the mean of both sides.
EFIELD_SHARED FieldSample field_of_quadrilateral(const Double2 (&corners)[4], Double3 point) {
  Double3 rays[4];
  double distances[4];
  EFIELD_UNROLL
  for (int i = 0; i < 4; ++i) {
    rays[i] = {corners[i].x - point.x, corners[i].y - point.y, point.z};
    distances[i] = norm(rays[i]);
  }
  FieldSample sum;
  EFIELD_UNROLL
  for (int i = 0; i < 4; ++i) {
    const SideView side(corners, i, point);
    if (side.length == 0) continue;
    const double both = distances[i] + distances[(i + 1) % 4];
    const double of_side = std::log((both + side.length) / std::fmax(both - side.length, 1e-16 * both));
    sum = sum + of_side * FieldSample{side.inside, {side.outwards.x, side.outwards.y, 0}};
  }
  if (point.z == 0) return sum;
  // Half the solid angle of a triangle is the argument of this number (Van Oosterom and Strackee, 1983).
  const auto of_triangle = [&](int b, int c) {
    const double twice_area = (corners[b].x - corners[0].x) * (corners[c].y - corners[0].y) -
                              (corners[b].y - corners[0].y) * (corners[c].x - corners[0].x);
    const double scale = 1 / (distances[0] * distances[b] * distances[c] + 1e-300);
    return Double2{1 + scale * (dot(rays[0], rays[b]) * distances[c] + dot(rays[0], rays[c]) * distances[b] +
                                dot(rays[b], rays[c]) * distances[0]),
                   scale * point.z * twice_area};
  };
  const Double2 p = of_triangle(1, 2), q = of_triangle(2, 3);
  sum.field.z = std::copysign(2 * std::atan2(p.x * q.y + p.y * q.x, p.x * q.x - p.y * q.y), point.z);
  sum.potential -= point.z * sum.field.z;
  return sum;
}

/// The far field of a panel or a prism.
EFIELD_SHARED FieldSample trapezoid_quadrupole_field(const ExtendedSource& source, Double3 offset) {
  const Trapezoid& base = source.trapezoid;
  const Double3 at = to_local(source, offset);
  const double zz = source.half_length * source.half_length / 3;
  const Double3 spread{base.xx * at.x + base.xy * at.y, base.xy * at.x + base.yy * at.y, zz * at.z};
  return source.strength * quadrupole_field(offset, from_local(source, spread), base.xx + base.yy + zz);
}

}  // namespace efield
