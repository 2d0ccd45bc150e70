// Draws surfaces in space.
#pragma once

#include <span>
#include <vector>

#include "figure/space/depth_canvas.hpp"
#include "physics/space/surface_flux.hpp"
#include "physics/space/surfaces/triangle_mesh.hpp"

namespace efield {

struct Material {
  /// Whether its far side shows through. It is then more opaque where it is seen at a slant, as a film is.
  bool is_film = false;
  Pen edge;  ///< For its outline and its sharp edges.
  /// Whether it is left out on the viewer's side of the slice.
  bool is_cut_away = false;
  double contrast = 1;  ///< How strongly the light shades it.
  /// Whether the side that its normals point away from is drawn too, as a film's is.
  bool has_two_sides = is_film;
};

/// Draws a lit surface. `colours` has one for each vertex, or one for all.
void draw_surface(DepthCanvas& space, const TriangleMesh& mesh, std::span<const Colour> colours,
                  const Material& material);

/// The mean flux density of the cells round each node of the grids.
std::vector<double> densities_at_nodes(const SurfaceFlux& flux);

}  // namespace efield
