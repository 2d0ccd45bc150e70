#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/field/field_evaluator.hpp"

namespace efield {

using Triangle = std::array<std::uint32_t, 3>;

/// How the surface between the marked nodes of a lattice and the others is joined up.
struct CubeMesh {
  /// For each vertex, the edge that it lies on: a marked node, and its neighbour that is not.
  std::vector<std::array<std::uint32_t, 2>> edges;
  /// Anticlockwise as seen from the nodes that are not marked.
  std::vector<Triangle> triangles;
};

/// Lorensen and Cline's method. The surface has no holes, except at the sides of the box.
CubeMesh march_cubes(const Lattice& lattice, std::span<const std::uint8_t> marked);

}  // namespace efield
