// Where field lines start.
#pragma once

#include <optional>
#include <vector>

#include "physics/sources.hpp"

namespace efield {

struct Seed {
  std::size_t source;
  double angle;  ///< On the source's rim.
};

struct Seeding {
  std::vector<Seed> seeds;  ///< In the order of their sources.
  double strength_per_line = 0;
  bool thinned = false;
};

/// The arguments are those of trace_field_lines(). Under the line law, neighbouring lines have equal flux
/// between them where they leave a rim of radius `rim`.
Seeding seed_lines(const WorldSources& sources, const Viewport& viewport, std::optional<int> count,
                   bool unlimited, double rim);

}  // namespace efield
