#include "figure/space/space_layers.hpp"

#include <algorithm>

namespace efield {
namespace {

void draw_slice(Canvas& canvas, const SpaceScene& scene, const FieldImage& image) {
  const Viewport slice = scene.spec.slice_viewport();
  const auto pixel = [&](double x, double y) { return canvas.to_pixel(slice.to_world({x, y})); };
  const Point origin = pixel(0, 0), right = pixel(slice.width, 0), below = pixel(0, slice.height);
  // Zones are painted over the rest, which must not show through them.
  const PlacedField placed{origin, (right - origin) / slice.size().x, (below - origin) / slice.size().y,
                           image.zones.empty() ? 0.8 : 1};
  if (image.is_shown() && std::abs(cross(placed.across, placed.down)) > 1e-3) canvas.add(placed);
  canvas.path(std::array{origin, right, right + below - origin, below, origin},
              {canvas.theme().muted.faded(0.7), 1.2});
  if (scene.geometry.contours && scene.geometry.view.slice == scene.view().slice)
    draw_contours(canvas, *scene.geometry.contours, contour_pen(canvas.theme()));
}

void draw_field(DepthCanvas& space, const SpaceScene& scene, Legend& legend) {
  const SpaceGeometry& geometry = scene.geometry.space;
  const World& world = scene.world();
  if (geometry.lines) {
    // Under the line law they repeat in three planes. Beside a slice, those in it are enough.
    std::span lines = geometry.lines->lines;
    if (world.constants.law == ForceLaw::line && scene.spec.paints_slice())
      lines = lines.subspan(lines.size() / 3, lines.size() / 3);
    draw_space_lines(space, lines);
    if (!geometry.lines->lines.empty() && geometry.lines->charge_per_line > 0 &&
        (world.constants.law == ForceLaw::point || geometry.lines->thinned))
      legend.charge_per_line = geometry.lines->charge_per_line;
  }
  if (geometry.surfaces && !geometry.surfaces->empty()) {
    draw_equipotentials(space, *geometry.surfaces, scene.view().camera.cutaway);
    if (world.is_molecule())
      legend.conditions.emplace_back(world.constants.permittivity == 1
                                         ? "surfaces where V would be ±kT/e in pure water"
                                         : "surfaces at ±kT/e");
    if (!world.is_molecule()) legend.contour_step = scene.scales.contour_step;
    if (std::ranges::any_of(*geometry.surfaces, &Equipotential::is_approximate))
      legend.conditions.emplace_back("the surfaces lack their finest detail");
  }
  if (scene.geometry.contours) legend.contour_step = scene.geometry.contour_step;
  if (geometry.arrows)
    draw_space_arrows(space, *geometry.arrows, kArrowSpacing * scene.view().height, scene.scales);
  for (std::size_t i = 0; geometry.instruments && i < geometry.instruments->size(); ++i) {
    if (scene.spec.concealed.shows_value(Thing::instrument(i)))
      draw_instrument_shape(space, (*geometry.instruments)[i]);
  }
  if (scene.spec.snapshot->field.cost() > kMostSourcesInSpace &&
      (scene.has(Layer::lines) || scene.has(Layer::contours)))
    legend.conditions.emplace_back("too many charges for lines and surfaces");
}

void note_landscape(const SpaceScene& scene, Legend& legend) {
  if (scene.geometry.contours) legend.contour_step = scene.geometry.contour_step;
  if (scene.spec.snapshot->field.empty()) return;
  const World& world = scene.world();
  if (!is_large_scene(world) &&
      std::ranges::any_of(world.charges, [](const Charge& charge) { return charge.test && charge.q < 0; }))
    legend.conditions.emplace_back("a negative charge runs uphill");
  legend.conditions.emplace_back("height is V, levelled off at the ends of the colour bar");
}

}  // namespace

void draw_in_depth(Canvas& canvas, const SpaceScene& scene, Legend& legend) {
  DepthCanvas space(canvas, scene.spec.region());
  const bool is_landscape = scene.view().camera.mode == ViewMode::landscape;
  if (is_landscape) {
    draw_landscape(space, scene, legend.field);
    note_landscape(scene, legend);
  } else {
    if (scene.view().camera.ground) draw_ground(space, scene);
    if (scene.has(Layer::grid)) draw_axes(space, scene);
    if (scene.has(Layer::charges)) draw_solid_bodies(space, scene);
    draw_surroundings(space, scene);
    draw_field(space, scene, legend);
  }
  if (scene.has(Layer::charges)) draw_charge_balls(space, scene), draw_wires_and_links(space, scene.world());
  if (scene.has(Layer::trails) && scene.spec.recording != nullptr)
    draw_space_trails(space, *scene.spec.snapshot, *scene.spec.recording);
  if (scene.has(Layer::forces)) draw_space_forces(space, scene), legend.speed = draw_velocities(space, scene);

  space.flush(true);
  if (scene.spec.paints_slice() || (!is_landscape && scene.view().camera.cutaway))
    draw_slice(canvas, scene, legend.field);
  space.flush(false);
}

}  // namespace efield
