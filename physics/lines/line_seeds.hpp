// Where field lines start.
#pragma once

#include <optional>
#include <vector>

#include "physics/boundary/surface_charge.hpp"
#include "physics/lines/line_tracer.hpp"

namespace efield {

struct Seed {
  std::size_t source;
  double angle;  ///< Radians around the source's rim (see LineTracer::rim_radius).
};

struct Seeding {
  std::vector<Seed> seeds;  ///< In the order of their sources.
  std::vector<FacePoint> on_bodies;
  std::vector<FacePoint> incoming;  ///< Where the lines of a uniform field enter.
  double strength_per_line = 0;
  bool thinned = false;
};

/// The arguments are those of trace_field_lines(). Under the line law, neighbouring lines have equal flux
/// between them where they leave a charge's rim or a surface.
Seeding seed_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                   bool unlimited, const LineTracer& tracer);

}  // namespace efield
