#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "physics/space/surfaces/marching_cubes.hpp"
#include "scene/shapes/surface_grid.hpp"

namespace efield {

struct TriangleMesh {
  std::vector<SurfaceGrid::Node> vertices;
  std::vector<Triangle> triangles;
  std::vector<std::array<std::uint32_t, 2>> borders;  ///< Where the surface ends, or has a sharp edge.
};

/// Its vertices are the nodes of one grid after another.
TriangleMesh mesh_of(const SurfaceGrids& grids);

}  // namespace efield
