#pragma once
// The surfaces of shapes in space as grids of points, for drawing them and for starting field lines on them.

#include <glm/glm.hpp>
#include <vector>

#include "scene/shapes/shape.hpp"
#include "scene/view.hpp"

namespace efield {

/// One side of a smooth piece of surface. A thin sheet has one for each of its sides.
struct SurfaceGrid {
  struct Node {
    glm::dvec3 at, normal;
  };

  std::size_t columns = 0;
  std::vector<Node> nodes;        ///< Row by row.
  bool rows_are_edges = true;     ///< Whether the shape has an edge at the first and the last row.
  bool columns_are_edges = true;  ///< The same for columns.

  [[nodiscard]] std::size_t rows() const { return nodes.size() / columns; }
  [[nodiscard]] std::size_t cell_count() const { return (rows() - 1) * (columns - 1); }
  /// The index of a cell's first node. Cells count row by row too.
  [[nodiscard]] std::size_t corner_of(std::size_t cell) const { return cell + cell / (columns - 1); }
  /// The point at a share of a cell's width and of its height.
  [[nodiscard]] Node within(std::size_t cell, glm::dvec2 share) const;
  [[nodiscard]] double area_of(std::size_t cell) const;
};

using SurfaceGrids = std::vector<SurfaceGrid>;

struct GridSettings {
  Bounds region;           ///< What is endless ends here.
  double cell = 1;         ///< The side that cells should have.
  double wire_radius = 0;  ///< Rods and rings become tubes.
  /// Whether flat shapes extend along z, as under the line law and as regions do.
  bool endless = false;
};

/// The normals point out of the material. `is_solid` is false for a closed shape that is a thin shell.
SurfaceGrids grids_of(const Shape& shape, bool is_solid, const GridSettings& settings);
SurfaceGrids grids_of(const Bounds& box, double cell);
/// The front of a square.
SurfaceGrid square_grid(glm::dvec3 centre, glm::dvec3 normal, double half_side, double cell);

/// Where a plane cuts the grids, in that plane's axes. It is at `height` along their normal.
std::vector<Side> section_of(const SurfaceGrids& grids, const Axes& axes, double height);

}  // namespace efield
