// The page's benchmark compiles this file too.
#include <fmt/core.h>

#include "bench/bench.hpp"
#include "bench/verify_field.hpp"
#include "figure/figure.hpp"
#include "platform/stopwatch.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

/// Each frame moves a charge, and computes the snapshot, the field and the display list.
double dragged_seconds(const Backend& backend, World world, LayerSet layers, SumMethod method) {
  const Font font;
  Figure figure(font);
  const auto evaluator = backend.make_field_evaluator({.method = method});
  FigureSpec spec = figure_of({.world = world, .display = {layers}}, 1920, 1080, *evaluator);
  const PixelGrid grid = pixel_grid(spec.viewport);
  std::vector<float> planes(grid.pixels() * FieldPlanes::kCount);
  const double seconds = median_seconds(61, [&] {
    const Stopwatch watch;
    world.charges.edit(0).position.x += 0.01;
    spec.snapshot = make_snapshot(world, 0, *spec.snapshot);
    evaluator->evaluate(spec.snapshot->field, grid, {planes.data()});
    figure.draw(spec, *evaluator);
    return watch.seconds();
  });
  verify_field(planes, world, spec.viewport, 1e-5);
  if (figure.last_drawing().list.items.empty()) throw std::runtime_error("the frame is empty");
  return seconds;
}

}  // namespace

void dragged_frames(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("A dragged frame of 20 charges at 1920x1080, without GL drawing, {}\n", backend->description());
  const auto report = [&](std::string_view name, LayerSet layers, SumMethod method) {
    fmt::print("  {:<44}{:7.1f} ms\n", name,
               1e3 * dragged_seconds(*backend, test::random_world(20, {3, 1.8, 0}, 0.002), layers, method));
  };
  using enum Layer;
  const LayerSet all{potential, lines, contours, arrows, charges, legend};
  report("the field alone", {potential, charges}, SumMethod::automatic);
  report("with lines, contours and arrows", all, SumMethod::automatic);
  report("the same by the direct method", all, SumMethod::direct);
}

}  // namespace efield::bench
