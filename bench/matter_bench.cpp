#include <fmt/core.h>

#include <functional>

#include "bench/bench.hpp"
#include "bench/offscreen.hpp"
#include "figure/figure.hpp"
#include "platform/stopwatch.hpp"
#include "render/gl/field_texture.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/field_check.hpp"

namespace efield::bench {
namespace {

/// Each frame makes the edit as a drag does, and computes the snapshot, the field, the lines and the display
/// list. On CUDA the field goes into OpenGL's buffer.
void time_drag(const BackendPtr& backend, std::string_view name, World world,
               const std::function<void(World&)>& edit, Detail detail, SumMethod method, int repeats) {
  const auto screen = is_cuda(backend) ? std::make_unique<Offscreen>() : nullptr;
  const auto buffer = screen ? std::make_unique<PixelBuffer>() : nullptr;
  const auto field = screen ? std::make_unique<FieldTexture>() : nullptr;
  const Font font;
  Figure figure(font);
  const auto evaluator = backend->make_field_evaluator({.method = method});
  FigureSpec spec = figure_of({.world = world, .view = {{0.0013, 0.0007, 0}}}, 1920, 1080, *evaluator);
  const PixelGrid grid = pixel_grid(spec.viewport);
  std::vector<float> planes(grid.pixels() * FieldPlanes::kCount);
  std::array<std::vector<double>, 3> parts;
  const double seconds = median_seconds(repeats, [&] {
    Stopwatch watch;
    const auto lap = [&](int part) { parts[part].push_back(watch.seconds()), watch.restart(); };
    edit(world);
    spec.snapshot = std::make_shared<const Snapshot>(solve_snapshot(world, 0, *spec.snapshot, detail));
    lap(0);
    if (screen) {
      field->cover(spec.viewport, {0, 0, 1920, 1080});
      field->compute(*buffer, *evaluator, spec.snapshot->field);
      glFinish();
    } else {
      evaluator->evaluate(spec.snapshot->field, grid, {planes.data()});
    }
    lap(1);
    figure.draw(spec, *evaluator);
    lap(2);
    return parts[0].back() + parts[1].back() + parts[2].back();
  });
  const double error = test::worst_extended_error(screen ? screen->field_planes() : planes, *spec.snapshot,
                                                  spec.viewport, 997);
  if (error > 1e-4 || figure.last_geometry()->flux_lines->lines.size() < 12)
    throw std::runtime_error(fmt::format("the frame is wrong, with an error of {:.1e}", error));
  const auto median = [&](int part) {
    return std::ranges::sort(parts[part]), 1e3 * parts[part][parts[part].size() / 2];
  };
  fmt::print("  {:<44}{:5} sources{:9.1f} ms (solve {:.1f}, field {:.1f}, lines {:.1f})\n", name,
             spec.snapshot->field.extended_list().size(), 1e3 * seconds, median(0), median(1), median(2));
}

}  // namespace

void matter_frames(const BackendPtr& backend, const Settings& /*settings*/) {
  using test::at_volts;
  fmt::print("Drags among panels and dielectrics at 1920x1080: solve, field and lines, {}\n",
             backend->description());
  const auto plates = [](const World& world, double depth) {
    return test::with(world, {at_volts(Segment{{-1, 0.25}, {1, 0.25}, depth}, 10),
                              at_volts(Segment{{-1, -0.25}, {1, -0.25}, depth}, -10)});
  };
  const World in_space = plates(test::world_of({test::at(1.6, 0.2, 1e-9)}), 2);
  const World with_slab =
      plates(test::as_rods(test::with({}, {test::dielectric(test::box({-2.2, -0.25}, {-0.2, 0.25}), 4)})), 0);
  const auto move_charge = [](World& world) { world.charges.edit(0).position.y += 0.01; };
  const auto move_body = [](World& world) { world.bodies.edit(0).shape.shift({0.01, 0}); };
  constexpr SumMethod kAuto = SumMethod::automatic;
  time_drag(backend, "a charge by a capacitor in space", in_space, move_charge, Detail::draft, kAuto, 31);
  time_drag(backend, "  baseline: checked, and summed directly", in_space, move_charge, Detail::full,
            SumMethod::direct, 1);
  time_drag(backend, "a slab in a capacitor, line law", with_slab, move_body, Detail::draft, kAuto, 31);
  time_drag(backend, "  baseline: summed directly", with_slab, move_body, Detail::full, SumMethod::direct, 1);
  time_drag(backend, "a plate of the capacitor in space", in_space, move_body, Detail::draft, kAuto, 31);
  time_drag(backend, "  baseline: in full detail", in_space, move_body, Detail::full, kAuto, 3);
}

}  // namespace efield::bench
