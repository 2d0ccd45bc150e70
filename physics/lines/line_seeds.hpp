// Where field lines start in a scene that has too many sources to find its bundles, or has sources off the
// view's plane: evenly around each charge, and at equal steps of flux on each face.
#pragma once

#include <vector>

#include "physics/lines/line_request.hpp"

namespace efield {

struct Seed {
  std::size_t source;
  double angle;  ///< Radians around the source's rim (see LineTracer::rim_radius).
};

struct Seeding {
  std::vector<Seed> seeds;  ///< In the order of their sources.
  std::vector<FacePoint> on_bodies;
  std::vector<FacePoint> on_edge;  ///< Where the lines of a uniform field cross the edge of the region.
  double strength_per_line = 0;    ///< Positive.
  bool thinned = false;
};

/// If there would be more than `affordable` lines, they are thinned, and go to the charges nearest to the
/// view.
Seeding seed_lines(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                   double affordable);

}  // namespace efield
