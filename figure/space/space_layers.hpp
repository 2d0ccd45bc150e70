// The layers of the 3D view and of the landscape.
#pragma once

#include <optional>
#include <span>

#include "figure/derived_geometry.hpp"
#include "figure/space/depth_canvas.hpp"

namespace efield {

/// What the layers draw.
struct SpaceScene {
  const FigureSpec& spec;
  const DerivedGeometry& geometry;  ///< May be of an earlier snapshot.
  const ChargesInView& charges;
  const Scales& scales;

  [[nodiscard]] const World& world() const { return spec.snapshot->world; }
  [[nodiscard]] const View& view() const { return spec.viewport.view; }
  [[nodiscard]] bool has(Layer layer) const { return spec.display.layers.has(layer); }
};

/// Draws all of the layers below that the spec shows, from the back to the front, and adds their entries to
/// the legend. Its field must be set already.
void draw_in_depth(Canvas& canvas, const SpaceScene& scene, Legend& legend);

// Labels, which are drawn over everything.
void label_surfaces(Canvas& canvas, const SpaceGeometry& geometry, const World& world);
/// The three axes in a corner, in any view but that of xy.
void draw_triad(Canvas& canvas);

/// Otherwise there are so many that they are drawn as points, with no order of depth.
bool are_drawn_as_balls(const World& world);
void draw_charge_balls(DepthCanvas& space, const SpaceScene& scene);
void draw_solid_bodies(DepthCanvas& space, const SpaceScene& scene);
void draw_wires_and_links(DepthCanvas& space, const World& world);
void draw_instrument_shape(DepthCanvas& space, const InstrumentShape& shape);

void draw_space_line(DepthCanvas& space, const SpaceLine& line, const Pen& pen);
void draw_space_lines(DepthCanvas& space, std::span<const SpaceLine> lines);
void draw_equipotentials(DepthCanvas& space, std::span<const Equipotential> surfaces, bool cut_away);
void draw_space_arrows(DepthCanvas& space, std::span<const FieldArrow> arrows, double spacing,
                       const Scales& scales);

void draw_space_trails(DepthCanvas& space, const Snapshot& snapshot, const Recording& recording);
void draw_space_forces(DepthCanvas& space, const SpaceScene& scene);
/// Returns the speed that an arrow of kForceArrowLength stands for, if there are any.
std::optional<double> draw_velocities(DepthCanvas& space, const SpaceScene& scene);

/// The ground grid, and a drop line to it from each charge and body if they are few.
void draw_ground(DepthCanvas& space, const SpaceScene& scene);
/// The axes through the origin, marked at the grid's spacing.
void draw_axes(DepthCanvas& space, const SpaceScene& scene);
/// The walls, and arrows for the uniform magnetic field.
void draw_surroundings(DepthCanvas& space, const SpaceScene& scene);

/// The relief, with the slice's lines, contours and bodies laid onto it.
void draw_landscape(DepthCanvas& space, const SpaceScene& scene, const FieldImage& colours);

}  // namespace efield
