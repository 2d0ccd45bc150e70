#pragma once
// The flux that leaves each cell of a surface. It tints conductors and Gauss surfaces, and places field
// lines.

#include <span>
#include <vector>

#include "physics/solved_world.hpp"
#include "physics/space/region.hpp"
#include "platform/progress.hpp"

namespace efield {

struct SurfaceFlux {
  SurfaceGrids grids;
  /// For the cells of one grid after another: the outward component of εE over 4π, where ε is relative to
  /// the scene's own. On a conductor that is the strength of its charge per area.
  std::vector<double> densities;

  /// The total that leaves (`sign` is 1) or arrives (-1), as a magnitude.
  [[nodiscard]] double total(double sign) const;
  /// Points with equal shares of that flux between them, on a Fibonacci lattice. They move smoothly as the
  /// densities change.
  [[nodiscard]] std::vector<SurfaceGrid::Node> spread(int count, double sign) const;
};

/// Samples the field at `height` above the middle of each cell.
SurfaceFlux flux_through(const SolvedWorld& solved, SurfaceGrids grids, double height,
                         const Progress& progress = {});

/// How far from a body's surface its field is sampled, and lines start and stop. Panels lie closer than that.
double skin_of(const Body& body, const Bounds& region);

/// One for each body. That of a dielectric is empty, and so are all if there is no field.
std::vector<SurfaceFlux> flux_from_bodies(const SolvedWorld& solved, const Bounds& region,
                                          const Progress& progress = {});

}  // namespace efield
