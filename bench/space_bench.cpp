#include <fmt/core.h>

#include "bench/bench.hpp"
#include "figure/figure.hpp"
#include "platform/stopwatch.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

void check_surfaces(const World& world, std::span<const Equipotential> surfaces, double height) {
  for (const auto& [level, mesh, is_approximate] : surfaces) {
    if (mesh.triangles.empty() || is_approximate)
      throw std::runtime_error("a surface is missing or approximate");
    for (const SurfaceGrid::Node& vertex : mesh.vertices) {
      const test::Expected field = test::reference_field(world, vertex.at);
      if (std::abs(field.v - level) > kSurfaceAccuracy * height * std::hypot(field.ex, field.ey, field.ez))
        throw std::runtime_error("a surface is off its level");
    }
  }
}

}  // namespace

void space_frames(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("The 3D view of 20 charges at 1920x1080, up to the display list, {}\n", backend->description());
  const Font font;
  Figure figure(font);
  GeometryCache cache;
  const auto evaluator = backend->make_field_evaluator({});
  Scene scene{.world = test::random_world(20, {1.4, 1.1, 1.1}, 0.01), .view = {.camera = {ViewMode::space}}};
  scene.display.layers = {Layer::lines, Layer::contours, Layer::charges, Layer::legend};
  scene.display.line_count = 28;
  FigureSpec spec = figure_of(scene, 1920, 1080, *evaluator);
  spec.scales.contour_step = 20, spec.scales.contour_centre = 0, spec.scales.surface_low = -41,
  spec.scales.surface_high = 41;

  GeometryPtr geometry;
  std::vector<double> deriving;
  const double drag = median_seconds(41, [&] {
    const Stopwatch watch;
    scene.world.charges.edit(0).position.y += 0.005;
    spec.snapshot = make_snapshot(scene.world, 0, *spec.snapshot);
    geometry = cache.derive(spec, *evaluator);
    deriving.push_back(watch.seconds());
    figure.draw(spec, geometry);
    return watch.seconds();
  });
  check_surfaces(scene.world, *geometry->space.surfaces, scene.view.height);
  std::size_t triangles = 0;
  for (const Equipotential& surface : *geometry->space.surfaces) triangles += surface.mesh.triangles.size();
  std::ranges::sort(deriving);
  fmt::print(
      "  dragging a charge {:9.1f} ms, of which lines and surfaces {:.1f} ({} lines, {} surfaces of {} "
      "triangles)\n",
      1e3 * drag, 1e3 * deriving[deriving.size() / 2], geometry->space.lines->lines.size(),
      geometry->space.surfaces->size(), triangles);

  const double turn = median_seconds(41, [&] {
    const Stopwatch watch;
    spec.viewport.view.camera.turn(1, 0);
    figure.draw(spec, *evaluator);
    return watch.seconds();
  });
  fmt::print("  turning the camera{:9.1f} ms\n", 1e3 * turn);

  const double uniform = median_seconds(3, [&] {
    const Stopwatch watch;
    sample_volume(spec.snapshot->field, even_lattice(spec.region(), scene.view.height / 128), *evaluator);
    return watch.seconds();
  });
  fmt::print("  baseline: only sampling V on a lattice of 128 cells a side {:.1f} ms\n", 1e3 * uniform);
}

}  // namespace efield::bench
