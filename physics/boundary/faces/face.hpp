// Closed curves in the viewing plane with a signed flux on them: the faces of bodies, the rims of charges,
// and the edge of the region in which field lines are drawn.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "kernels/sources.hpp"
#include "physics/bodies/media.hpp"
#include "scene/shapes/outline.hpp"

namespace efield {

struct Patch {
  Side side;  ///< The face looks to the right of this side.
  /// The flux of εE that leaves the patch, over 4π. Under the line law that is the strength of its free
  /// charge.
  double strength;
};

struct FacePoint {
  glm::dvec2 at, normal;
  bool positive;
  double thickness = 0;
  double patch_length = HUGE_VAL;  ///< Of a straight patch. Where they are short, the field changes quickly.
};

/// A closed loop of patches. For a segment, it runs along one side and back along the other.
struct Face {
  std::optional<std::size_t> body;
  std::vector<Patch> patches;
  std::optional<Circle> circle;  ///< If set, the patches are its chords, and stand for their arcs.
  double thickness = 0;          ///< How far the real surface lies beyond the curve.
  bool inner = false;            ///< Whether it looks into the loop.

  /// The larger of the total positive and the total negative strength, as a magnitude.
  [[nodiscard]] double strength() const;
  [[nodiscard]] double net_strength() const;
  [[nodiscard]] double length() const;
  /// The point at a fraction of a patch's length.
  [[nodiscard]] FacePoint point_at(std::size_t patch, double share) const;
};

/// A face from arcs of a circle, given as chords in anticlockwise order. Under the point law, a patch's flux
/// is that through a band 2 × `depth` deep.
Face face_of_circle(const Sources& sources, const Media& media, const Circle& circle, double z,
                    std::vector<Side> chords, bool inner, double depth);

std::vector<Side> equal_chords(const Circle& circle, int count);

/// Spreads points over a face, with a strength of `each` between neighbours. If the charge changes sign,
/// points appear and vanish in pairs at the ends of each stretch of one sign, so that the others keep still
/// during a drag. A face of one sign gets floor(total / each + rounding) points.
std::vector<FacePoint> spread_over(const Face& face, double each, double rounding = 0.5);

/// The middle of the charge on each stretch of one sign that has a strength above `least`.
std::vector<FacePoint> middles_of(const Face& face, double least);

}  // namespace efield
