#include "physics/space/surfaces/triangle_mesh.hpp"

namespace efield {

TriangleMesh mesh_of(const SurfaceGrids& grids) {
  TriangleMesh mesh;
  for (const SurfaceGrid& grid : grids) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto columns = static_cast<std::uint32_t>(grid.columns),
               rows = static_cast<std::uint32_t>(grid.rows());
    mesh.vertices.insert(mesh.vertices.end(), grid.nodes.begin(), grid.nodes.end());
    for (std::uint32_t row = 0; row < rows; ++row) {
      for (std::uint32_t column = 0; column < columns; ++column) {
        const std::uint32_t node = first + row * columns + column;
        const bool has_right = column + 1 < columns, has_above = row + 1 < rows;
        if (has_right && has_above)
          mesh.triangles.insert(mesh.triangles.end(), {{node, node + 1, node + columns + 1},
                                                       {node, node + columns + 1, node + columns}});
        if (has_right && grid.rows_are_edges && (row == 0 || !has_above))
          mesh.borders.push_back({node, node + 1});
        if (has_above && grid.columns_are_edges && (column == 0 || !has_right))
          mesh.borders.push_back({node, node + columns});
      }
    }
  }
  return mesh;
}

}  // namespace efield
