#include <fmt/core.h>

#include "bench/bench.hpp"
#include "figure/figure.hpp"
#include "platform/stopwatch.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

/// Each frame moves a charge, and computes the snapshot, the field at every `stride`th pixel and the display
/// list.
double frame_seconds(const Backend& backend, World world, LayerSet layers, int stride) {
  const Font font;
  Figure figure(font);
  const auto evaluator = backend.make_field_evaluator({});
  FigureSpec spec = figure_of({.world = world, .display = {layers}}, 1920, 1080, *evaluator);
  const PixelGrid grid = pixel_grid(spec.viewport, stride);
  std::vector<float> planes(grid.pixels() * FieldPlanes::kCount);
  const double seconds = median_seconds(61, [&] {
    const Stopwatch watch;
    world.charges.edit(0).position.x += 0.01;
    spec.snapshot = make_snapshot(world);
    evaluator->evaluate(spec.snapshot->sources.field, grid, {planes.data()});
    figure.draw(spec, *evaluator);
    return watch.seconds();
  });
  const test::Expected corner =
      test::reference_field(world, spec.viewport.to_world({0.5 * stride, 0.5 * stride}));
  if (!(std::abs(planes[0] - corner.v) <= 1e-5 * corner.gross_v) || figure.last_drawing().list.items.empty())
    throw std::runtime_error("the frame is wrong");
  return seconds;
}

}  // namespace

void dragged_frames(const Backend& backend) {
  fmt::print("A dragged frame at 1920x1080, without GL drawing, {}\n", backend.description());
  const auto report = [&](std::string_view name, std::size_t count, LayerSet layers, int stride) {
    fmt::print("  {:<58}{:7.1f} ms\n", name,
               1e3 * frame_seconds(backend, test::random_world(count, {3, 1.8, 0}, 0.002), layers, stride));
  };
  using enum Layer;
  report("20 charges, the field alone", 20, {potential, charges}, 1);
  report("20 charges, with lines, contours and arrows", 20,
         {potential, lines, contours, arrows, charges, legend}, 1);
  report("10,000 charges, one pixel in 12x12, with lines", 10'000, {potential, lines, charges, legend}, 12);
}

}  // namespace efield::bench
