#include "figure/composition.hpp"

#include <algorithm>
#include <iterator>

#include "figure/layers/body_layer.hpp"
#include "figure/layers/conditions.hpp"
#include "figure/layers/heading.hpp"
#include "figure/layers/region_layer.hpp"
#include "figure/layers/surface_charge_layer.hpp"
#include "figure/space/space_layers.hpp"
#include "figure/strength_image.hpp"
#include "physics/dynamics/time_scales.hpp"
#include "scene/units/quantity.hpp"

namespace efield {
namespace {

/// The state that the drawing passes of one picture share.
struct Composition {
  const FigureSpec& spec;
  const Snapshot& snapshot;
  const DerivedGeometry& geometry;
  const ChargesInView& charges;
  Scales scales;
  Canvas canvas;
  Legend legend;  ///< Each pass adds its own entries.
  InstrumentLayer instruments{canvas, spec, geometry, scales};
  std::optional<Rect> caption;

  [[nodiscard]] bool has_field() const { return !spec.field_snapshot()->field.empty(); }

  [[nodiscard]] bool has_contours() const {
    return has_slice_geometry() && geometry.contours && !geometry.contours->empty();
  }
  /// The geometry may be that of an earlier view.
  [[nodiscard]] bool has_slice_geometry() const { return geometry.view.slice == spec.viewport.view.slice; }
  /// For what is measured in the pixels of the field's image.
  [[nodiscard]] Canvas slice_canvas() const {
    return {spec.slice_viewport(), spec.style, canvas.theme(), canvas.font()};
  }
};

/// The pen for field lines, which is thinner and fainter the more lines there are.
Pen line_pen(const Theme& theme, std::size_t count) {
  const double crowding = std::clamp((static_cast<double>(count) - 60) / 200, 0.0, 1.0);
  return {theme.line.faded(1 - 0.2 * crowding), 1.5 - 0.45 * crowding};
}

void strength_pass(Composition& c) {
  if (c.has_field())
    c.legend.field = strength_image(c.slice_canvas(), c.snapshot.world, c.scales, c.spec.display);
}

void energy_pass(Composition& c) {
  if (c.has_field())
    c.legend.field = energy_image(c.slice_canvas(), c.snapshot.world, c.scales, c.spec.display);
}

void potential_pass(Composition& c) {
  if (!c.has_field()) return;
  c.legend.field = {Shading::potential, c.scales.linear_share * c.scales.potential, c.scales.potential,
                    &c.canvas.theme().potential};
  c.legend.field.centre = c.scales.potential_centre;
}

void texture_pass(Composition& c) {
  if (!c.has_field()) return;
  FieldImage& image = c.legend.field;
  image.seed_size = std::max(1.0, 1.3 * c.spec.style.scale);
  image.seed_colour = c.canvas.theme().ink;
  // In a shielded region, the texture's grass seeds would show the direction of the solver's error.
  if (!c.snapshot.boundary.conductors.empty())
    image.seed_floor = std::min(c.scales.field_low, 2e-3 * c.scales.field_high);
}

void conditions_pass(Composition& c) {
  if (c.spec.concealed.shows_value(kUniformFields))
    draw_magnetic_marks(c.canvas, c.snapshot.world.uniform.bz);
  c.legend.conditions = legend_notes(c.snapshot, c.spec.display, c.spec.viewport.view, c.spec.concealed);
  if (overlaps_by_design(c.snapshot.world) && (c.snapshot.overlapping || c.geometry.large_scene_overlaps))
    c.legend.conditions.push_back("charges overlap, as balls of radius " +
                                  format_quantity(c.snapshot.world.constants.radius, Dimension::length));
}

void contours_pass(Composition& c) {
  if (c.scales.slice_is_level) c.legend.conditions.emplace_back("this plane is an equipotential");
  if (!c.has_contours()) return;
  draw_contours(c.canvas, *c.geometry.contours, contour_pen(c.canvas.theme()));
  c.legend.contour_step = c.geometry.contour_step;
}

void arrows_pass(Composition& c) {
  if (c.geometry.arrows) draw_arrows(c.canvas, *c.geometry.arrows, c.scales);
}

void lines_pass(Composition& c) {
  if (!c.geometry.lines || !c.has_slice_geometry()) return;
  const FieldLines& lines = *c.geometry.lines;
  draw_field_lines(c.canvas, lines.lines, line_pen(c.canvas.theme(), lines.lines.size()));
  c.legend.null_points = shows_null_point(c.canvas, lines.lines);
  if (lines.thinned && !lines.lines.empty()) c.legend.charge_per_line = lines.charge_per_line;
}

void bodies_pass(Composition& c) {
  draw_bodies(c.canvas, c.snapshot, c.spec.instruments);
  draw_wires(c.canvas, c.snapshot.world);
  draw_links(c.canvas, c.snapshot.world);
  const FieldLines none, &lines = c.geometry.flux_lines ? *c.geometry.flux_lines : none;
  if (c.geometry.faces)
    draw_surface_charge(c.canvas, c.geometry.snapshot->world, *c.geometry.faces, lines.lines);
  if (c.geometry.bound_faces && !c.spec.concealed.conceals_any(Thing::Kind::body))
    draw_bound_charge(c.canvas, *c.geometry.bound_faces,
                      c.snapshot.world.constants.strength_of(lines.charge_per_line));
}

void walls_pass(Composition& c) {
  const auto& walls = c.snapshot.world.motion.walls;
  if (walls && c.spec.viewport.view.is_xy()) draw_walls(c.canvas, *walls);
}

void trails_pass(Composition& c) {
  if (c.spec.recording != nullptr) draw_trails(c.canvas, c.snapshot, *c.spec.recording);
}

void forces_pass(Composition& c) {
  // Test charges feel other forces than conductors do, and may be on quite another scale.
  const bool has_sources = c.snapshot.charges.totals.sources > 0;
  draw_body_forces(c.canvas, c.snapshot.world, c.geometry.body_forces,
                   has_sources ? std::optional(c.scales.force) : std::nullopt);
  if (c.snapshot.world.charges.size() <= (is_constrained(c.snapshot.world) ? 0 : 1)) return;
  if (c.spec.viewport.view.is_flat()) draw_forces(c.canvas, c.geometry.forces, c.charges, c.scales);
  c.legend.force = c.scales.force;
}

void charges_pass(Composition& c) {
  const bool is_landscape = c.spec.viewport.view.camera.mode == ViewMode::landscape;
  if (c.spec.viewport.view.is_flat() || !(is_landscape || are_drawn_as_balls(c.snapshot.world))) {
    draw_charges(c.canvas, c.charges);
    c.legend.marker_thinning = c.charges.thinning();
  }
  draw_pivots_and_masks(c.canvas, c.charges);
  reserve_charges(c.canvas, c.charges);
}

void heading_pass(Composition& c) {
  const bool has_legend = c.spec.display.layers.has(Layer::legend);
  const bool has_clock = has_legend && c.spec.show_clock && c.snapshot.time != 0;
  c.caption = draw_heading(
      c.canvas, {has_legend ? c.spec.title : "", has_clock ? std::optional(c.snapshot.time) : std::nullopt,
                 c.spec.caption, c.spec.question});
}

void contour_labels_pass(Composition& c) {
  if (c.has_contours())
    label_contours(c.canvas, *c.geometry.contours, c.geometry.contour_sources, c.geometry.contour_step);
}

void space_pass(Composition& c) {
  if (c.spec.viewport.view.camera.mode == ViewMode::landscape) c.legend.field = {}, potential_pass(c);
  draw_in_depth(c.canvas, {c.spec, c.geometry, c.charges, c.scales}, c.legend);
}

void append(std::vector<Item> more, std::vector<Item>& items) {
  if (items.empty()) return items.swap(more);
  std::ranges::move(more, std::back_inserter(items));
}

enum class Views { all, flat, deep };

struct Pass {
  std::optional<Layer> layer;  ///< The layer that enables the pass. With none, the pass always runs.
  void (*draw)(Composition&);
  Views views = Views::all;  ///< The deep ones are the 3D view and the landscape.
  bool foremost = false;     ///< Painted over the labels, although it reserves its space before they do.
};

/// From the back of the picture to the front.
constexpr auto kPasses = std::to_array<Pass>({
    {Layer::strength, strength_pass},
    {Layer::potential, potential_pass},
    {Layer::energy, energy_pass},
    {Layer::texture, texture_pass},
    {{}, conditions_pass},
    {{}, space_pass, Views::deep},
    {Layer::grid, [](Composition& c) { draw_grid(c.canvas); }, Views::flat},
    {Layer::charges, [](Composition& c) { draw_regions(c.canvas, c.snapshot.world); }, Views::flat},
    {Layer::charges,
     [](Composition& c) {
       draw_body_tints(c.canvas, c.snapshot.world, c.legend.field.shading != Shading::none);
     },
     Views::flat},
    {Layer::contours, contours_pass, Views::flat},
    {Layer::arrows, arrows_pass, Views::flat},
    {Layer::lines, lines_pass, Views::flat},
    {Layer::charges, bodies_pass, Views::flat},
    {{}, walls_pass, Views::flat},
    {Layer::trails, trails_pass, Views::flat},
    {Layer::forces, forces_pass},
    {Layer::charges, charges_pass},
    {Layer::images, [](Composition& c) { draw_images(c.canvas, c.snapshot); }},
    {{}, [](Composition& c) { draw_why_no_field(c.canvas, c.snapshot); }, Views::all, true},
    {{}, heading_pass, Views::all, true},
    {Layer::legend, [](Composition& c) { draw_legend(c.canvas, c.legend); }, Views::all, true},
    {Layer::legend, [](Composition& c) { draw_triad(c.canvas); }, Views::all, true},
    {{}, [](Composition& c) { draw_inaccuracy(c.canvas, c.snapshot); }, Views::all, true},
    {{}, [](Composition& c) { c.instruments.draw_outlines(); }, Views::all, true},
    {{}, [](Composition& c) { mark_unresolved_pair(c.canvas, c.snapshot); }},
    {Layer::charges, [](Composition& c) { label_landings(c.canvas, c.charges); }},
    {Layer::charges, [](Composition& c) { label_charges(c.canvas, c.charges); }},
    {Layer::charges, [](Composition& c) { label_bodies(c.canvas, c.snapshot); }},
    {Layer::charges, [](Composition& c) { label_regions(c.canvas, c.snapshot.world); }},
    {{}, [](Composition& c) { c.instruments.draw_readings(); }, Views::all, true},
    {Layer::grid, [](Composition& c) { draw_grid_labels(c.canvas); }, Views::flat},
    {Layer::contours, contour_labels_pass, Views::flat},
    {Layer::contours, [](Composition& c) { label_surfaces(c.canvas, c.geometry.space, c.snapshot.world); },
     Views::deep},
});
static_assert(std::ranges::all_of(kLayerTypes,
                                  [](const LayerType& type) {
                                    return std::ranges::count(kPasses, std::optional(type.kind),
                                                              &Pass::layer) > 0;
                                  }),
              "every layer needs a pass");

}  // namespace

Drawing compose(const FigureSpec& spec, const DerivedGeometry& geometry, const ChargesInView& charges,
                const Font& font) {
  const Snapshot& snapshot = *spec.snapshot;
  const Theme& theme = theme_of(spec.display.theme);
  Composition c{spec,
                snapshot,
                geometry,
                charges,
                spec.scales.overridden(spec.display),
                Canvas(Projection(spec.viewport, geometry.relief), spec.style, theme, font, spec.concealed),
                {.law = snapshot.world.constants.law, .force_units = snapshot.particle_units()}};

  // Items are taken from the canvas only where the passes change sides, since dashes come by the thousand.
  std::vector<Item> items, foremost;
  bool in_front = false;
  const auto take_items = [&] { append(c.canvas.take_items(), in_front ? foremost : items); };
  for (const Pass& pass : kPasses) {
    if (pass.layer && !spec.display.layers.has(*pass.layer)) continue;
    if (pass.views == (spec.viewport.view.is_flat() ? Views::deep : Views::flat)) continue;
    if (pass.foremost != in_front) take_items();
    in_front = pass.foremost;
    pass.draw(c);
  }
  take_items();
  append(std::move(foremost), items);
  // A landscape has its colours on its facets.
  FieldImage field = spec.viewport.view.camera.mode == ViewMode::landscape ? FieldImage{} : c.legend.field;
  field.view = spec.slice_viewport().in_slice_axes();
  field.is_placed = !spec.viewport.view.is_flat();
  return {{spec.viewport.width, spec.viewport.height, theme.background, std::move(field), std::move(items)},
          c.instruments.take_grips(),
          c.canvas.projection(),
          c.canvas.reserved(),
          c.caption};
}

}  // namespace efield
