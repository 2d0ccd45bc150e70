#pragma once
// Where field lines in space start: on Fibonacci lattices, with the same flux around each.

#include <optional>
#include <span>
#include <vector>

#include "physics/space/space_tracer.hpp"
#include "physics/space/surface_flux.hpp"

namespace efield {

struct SpaceSeed {
  glm::dvec3 at;
  LineEnd origin = LineEnd::charge;  ///< `far_away` for the lines of a uniform field.
  std::size_t source = 0;            ///< The index of its point source or its body.
  double direction = 1;
};

struct SpaceSeeding {
  std::vector<SpaceSeed> seeds;
  double strength_per_line = 0;
  /// Lines start from this sign, and the other gets those that arrive. It has seeds of its own only for the
  /// lines that come from a grounded plane.
  double leading_sign = 1;
  bool thinned = false;
};

/// `count` is the number of lines for the largest source, or by default one that suits the scene. There are
/// about `affordable` at most. `fluxes` are from flux_from_bodies().
SpaceSeeding seed_space(const SolvedWorld& solved, const SpaceTracer& tracer, const Bounds& region,
                        std::span<const SurfaceFlux> fluxes, std::optional<int> count, double affordable,
                        const Progress& progress);

/// The sign of the net charge on all but a conducting plane, or else that of the first source.
double leading_sign_of(const SolvedWorld& solved);

}  // namespace efield
