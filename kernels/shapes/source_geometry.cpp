#include "kernels/shapes/source_geometry.hpp"

#include <algorithm>

#include "kernels/shapes/trapezoid.hpp"

namespace efield {
namespace {

/// Calls `add` with points and their areas, which integrate any cubic over the trapezoid exactly.
template <class Add>
void for_each_node(const Double2 (&corners)[4], const Add& add) {
  for (const double up : {0.5 - 0.5 * std::numbers::inv_sqrt3, 0.5 + 0.5 * std::numbers::inv_sqrt3}) {
    const double left = std::lerp(corners[0].x, corners[3].x, up),
                 right = std::lerp(corners[1].x, corners[2].x, up);
    const double height = corners[3].y - corners[0].y;
    for (const double side : {-0.5 * std::numbers::inv_sqrt3, 0.5 * std::numbers::inv_sqrt3})
      add(Double2{std::lerp(left, right, 0.5 + side), corners[0].y + up * height},
          0.25 * (right - left) * height);
  }
}

}  // namespace

ExtendedSource trapezoid_source(ExtendedSource::Kind kind, const std::array<Double3, 4>& corners,
                                double strength, bool induced) {
  const auto unit = [](Double3 vector) { return 1 / norm(vector) * vector; };
  const Double3 along = unit(corners[1] - corners[0] + (corners[2] - corners[3]));
  ExtendedSource source{
      kind, induced, corners[0], along, 0, strength, unit(cross(along, corners[3] - corners[0]))};
  Trapezoid& base = source.trapezoid;
  for (int i = 0; i < 4; ++i) {
    const Double3 local = to_local(source, corners[i] - corners[0]);
    base.corners[i] = {local.x, local.y};
  }
  base.corners[1].y = base.corners[0].y, base.corners[2].y = base.corners[3].y;
  Double3 moment;
  for_each_node(base.corners, [&](Double2 at, double area) {
    base.area += area, moment = moment + area * Double3{at.x, at.y, 0};
  });
  const Double3 centroid = 1 / base.area * moment;
  source.centre = corners[0] + from_local(source, centroid);
  for (Double2& corner : base.corners) {
    corner = {corner.x - centroid.x, corner.y - centroid.y};
    source.radius = std::max(source.radius, std::hypot(corner.x, corner.y));
  }
  for_each_node(base.corners, [&](Double2 at, double area) {
    const double share = area / base.area;
    base.xx += share * at.x * at.x, base.xy += share * at.x * at.y, base.yy += share * at.y * at.y;
  });
  return source;
}

Chord chord_of(const ExtendedSource& source, double share) {
  const auto& corners = source.trapezoid.corners;
  const double height = corners[3].y - corners[0].y, y = corners[0].y + share * height;
  const double left = corners[0].x + share * (corners[3].x - corners[0].x),
               right = corners[1].x + share * (corners[2].x - corners[1].x);
  return {source.centre + from_local(source, {left, y, 0}), source.centre + from_local(source, {right, y, 0}),
          (right - left) * height / source.trapezoid.area};
}

}  // namespace efield
