#pragma once

#include <vector>

#include "physics/space/surfaces/triangle_mesh.hpp"
#include "physics/space/surfaces/volume.hpp"
#include "scene/viewport.hpp"

namespace efield {

/// V over a slice, as a height along its normal. The height is linear in V, so that the slope is the field,
/// and levels off where V passes the range.
class Relief {
 public:
  /// `slice` is a flat view of the rectangle to cover, and `sources` are in its axes. The slice itself is at
  /// `middle` volts, and the top `range` volts and `top` metres above that.
  Relief(const Sources& sources, const Viewport& slice, double middle, double range, double top,
         FieldEvaluator& evaluator, const Progress& progress = {});

  /// Its vertices lie row by row, with the potentials() in the same order.
  [[nodiscard]] const TriangleMesh& mesh() const { return mesh_; }
  [[nodiscard]] const std::vector<double>& potentials() const { return volume_.potentials; }
  [[nodiscard]] double cell() const { return volume_.lattice.planes[0][1] - volume_.lattice.planes[0][0]; }

  [[nodiscard]] bool covers(glm::dvec3 point) const;
  /// The point of the relief above or below a point. Beyond its edge, the height is that of the edge.
  [[nodiscard]] glm::dvec3 over(glm::dvec3 point) const;
  /// The point of the slice under the first place where a ray from `direction` through `point` meets it.
  [[nodiscard]] std::optional<glm::dvec3> under_ray(glm::dvec3 point, glm::dvec3 direction) const;

 private:
  Axes axes_;
  double plane_, top_;
  Volume volume_;
  std::vector<double> heights_;
  TriangleMesh mesh_;
};

}  // namespace efield
