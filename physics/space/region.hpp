#pragma once
// The box in which the 3D view draws lines, surfaces and whatever is endless.

#include <cmath>
#include "scene/scene.hpp"
#include "scene/shapes/surface_grid.hpp"

namespace efield {

/// Half the box's sides, in heights of the view. It is a cube, or somewhat longer where the scene is.
glm::dvec3 fit_reach(const World& world, const View& view);

inline Bounds region_of(const View& view, glm::dvec3 reach) {
  return {view.centre - view.height * reach, view.centre + view.height * reach};
}

/// The side of the cells into which surfaces are cut, for drawing them and for measuring their flux.
inline double cell_within(const Bounds& region) { return region.extent() / 56; }

/// The surface of a body or a region of field. Empty for a shape in space under the line law.
SurfaceGrids grids_of(const Body& body, const Constants& constants, const Bounds& region);

/// The number below 1 that goes with `index` in a sequence that fills that range evenly. With the golden
/// ratio, the default, it gives the turns of a Fibonacci lattice.
inline double even_sequence(std::size_t index, double step = 0.6180339887498949) {
  const double turns = 0.5 + static_cast<double>(index) * step;
  return turns - std::floor(turns);
}

}  // namespace efield
