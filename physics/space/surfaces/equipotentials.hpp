#pragma once
// Equipotential surfaces. Marching cubes finds them on a coarse lattice. Each vertex is then moved onto the
// level in the exact field, and triangles are divided wherever they stray from it.

#include <span>
#include <vector>

#include "physics/space/surfaces/triangle_mesh.hpp"
#include "physics/space/surfaces/volume.hpp"

namespace efield {

/// How far a surface may lie from its level, in heights of the view.
inline constexpr double kSurfaceAccuracy = 1e-3;

struct Equipotential {
  double level = 0;
  /// Closed, but for its borders on the sides of the box. Its normals point along E, and from that side its
  /// triangles run anticlockwise.
  TriangleMesh mesh;
  /// Whether it misses kSurfaceAccuracy, or lacks parts that are thinner than the lattice.
  bool is_approximate = false;
};

struct SurfaceRequest {
  Bounds box;
  double height = 1;  ///< Of the view.
  /// Whether the result is for a file, and may take minutes. For a picture the work is held to a second or
  /// so.
  bool thorough = false;
};

/// One for each level, in order.
std::vector<Equipotential> find_equipotentials(const SolvedWorld& solved, const SurfaceRequest& request,
                                               std::span<const double> levels, FieldEvaluator& evaluator,
                                               const Progress& progress = {});

}  // namespace efield
