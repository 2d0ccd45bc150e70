#include "figure/figure.hpp"

#include <algorithm>

#include "figure/layers/body_layer.hpp"
#include "figure/layers/conditions.hpp"
#include "physics/dynamics/time_scales.hpp"

namespace efield {
namespace {

FieldImage field_image(const FigureSpec& spec, const Scales& scales, const Theme& theme) {
  const LayerSet& layers = spec.display.layers;
  FieldImage image;
  if (spec.snapshot->field.empty()) return image;
  if (layers.has(Layer::potential)) {
    image = {Shading::potential, scales.linear_share * scales.potential, scales.potential, &theme.potential};
  } else if (layers.has(Layer::strength)) {
    image = {Shading::strength, scales.field_low, scales.field_high,
             spec.display.palette == Palette::red ? &theme.red_strength : &theme.strength};
  }
  if (layers.has(Layer::texture)) image.seed_size = std::max(1.0, 1.3 * spec.style.scale);
  // Behind a shield they would show the direction of the solver's error.
  if (!spec.snapshot->boundary.conductors.empty())
    image.seed_floor = std::min(scales.field_low, 2e-3 * scales.field_high);
  image.seed_colour = theme.ink;
  return image;
}

/// Thinner and fainter as they build many.
Pen line_pen(const Theme& theme, std::size_t count) {
  const double crowding = std::clamp((static_cast<double>(count) - 60) / 200, 0.0, 1.0);
  return {theme.line.faded(1 - 0.2 * crowding), 1.5 - 0.45 * crowding};
}

void draw_bodies_and_links(Canvas& canvas, const Snapshot& snapshot, const DerivedGeometry& geometry) {
  draw_bodies(canvas, snapshot);
  draw_links(canvas, snapshot.world);
  if (!geometry.faces) return;
  // Under the line law there is then a sign for each line.
  const bool has_lines = geometry.lines && !geometry.lines->lines.empty();
  const World& surveyed = geometry.snapshot->world;
  draw_surface_charge(canvas, surveyed, *geometry.faces,
                      has_lines
                          ? std::optional(geometry.lines->charge_per_line * surveyed.constants.coupling())
                          : std::nullopt);
}

}  // namespace

FigureSpec figure_of(const Scene& scene, int width, int height, FieldEvaluator& evaluator,
                     const SolvedWorld& earlier) {
  FigureSpec spec{make_snapshot(scene.world, 0, earlier),
                  {scene.view, width, height},
                  Style::for_picture(width, height),
                  {},
                  scene.title,
                  scene.display,
                  scene.instruments};
  spec.scales = fit_scales(*spec.snapshot, spec.viewport, evaluator);
  return spec;
}

const Drawing& Figure::draw(const FigureSpec& spec, FieldEvaluator& evaluator) {
  return draw(spec, geometry_.get(spec, [&] { return cache_.derive(spec, evaluator); }));
}

const Drawing& Figure::draw(const FigureSpec& spec, const GeometryPtr& geometry) {
  return drawing_.get({spec, geometry},
                      [&] { return geometry ? compose(spec, *geometry) : compose(spec, {}); });
}

Drawing Figure::compose(const FigureSpec& spec, const DerivedGeometry& geometry) {
  const Snapshot& snapshot = *spec.snapshot;
  const World& world = snapshot.world;
  const Theme& theme = theme_of(spec.display.theme);
  const Scales scales = spec.scales.overridden(spec.display);
  const auto shown = [&](Layer layer) { return spec.display.layers.has(layer); };
  in_view_.update(spec.snapshot, spec.viewport, spec.style.scale);
  Canvas canvas(spec.viewport, spec.style, theme, font_);
  Legend legend{spec.title, {}, field_image(spec, scales, theme), world.constants.law};
  if (spec.show_clock && snapshot.time != 0) legend.time = snapshot.time;

  legend.conditions = conditions_of(snapshot, spec.display, spec.viewport.view.centre.z);
  draw_magnetic_marks(canvas, world.uniform.bz);
  if (shown(Layer::grid)) draw_grid(canvas);
  const bool has_contours = shown(Layer::contours) && geometry.contours && !geometry.contours->empty();
  if (has_contours) {
    draw_contours(canvas, *geometry.contours, contour_pen(theme));
    legend.contour_step = geometry.contour_step;
  }
  if (shown(Layer::arrows) && geometry.arrows) draw_arrows(canvas, *geometry.arrows, scales);
  if (shown(Layer::lines) && geometry.lines) {
    const FieldLines& lines = *geometry.lines;
    draw_field_lines(canvas, lines.lines, line_pen(theme, lines.lines.size()));
    legend.null_points = shows_null_point(canvas, lines.lines);
    if (lines.thinned && !lines.lines.empty()) legend.charge_per_line = lines.charge_per_line;
  }
  if (shown(Layer::charges)) draw_bodies_and_links(canvas, snapshot, geometry);
  if (world.motion.walls) draw_walls(canvas, *world.motion.walls);
  if (shown(Layer::trails) && spec.recording != nullptr) draw_trails(canvas, snapshot, *spec.recording);
  if (shown(Layer::forces) && (world.charges.size() > 1 || is_constrained(world))) {
    draw_forces(canvas, geometry.forces, in_view_, scales);
    legend.force = scales.force;
  }
  if (shown(Layer::charges)) {
    draw_charges(canvas, in_view_);
    reserve_charges(canvas, in_view_);
    legend.marker_thinning = in_view_.thinning();
  }
  Drawing drawing{
      {spec.viewport.width, spec.viewport.height, theme.background, legend.field, canvas.take_items()}};

  // What matters most is laid out first, so that it gets the best places, and painted last.
  draw_why_no_field(canvas, snapshot);
  if (shown(Layer::legend)) draw_legend(canvas, legend);
  drawing.grips =
      draw_instruments(canvas, spec.instruments, geometry.measurements, snapshot, scales, spec.recording);
  std::vector<Item> foremost = canvas.take_items();
  if (shown(Layer::charges)) label_charges(canvas, in_view_), label_bodies(canvas, snapshot);
  if (shown(Layer::grid)) draw_grid_labels(canvas);
  if (has_contours)
    label_contours(canvas, *geometry.contours, geometry.snapshot->field, geometry.contour_step);
  std::ranges::move(canvas.take_items(), std::back_inserter(drawing.list.items));
  std::ranges::move(foremost, std::back_inserter(drawing.list.items));
  return drawing;
}

}  // namespace efield
