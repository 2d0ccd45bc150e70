#include <fmt/core.h>

#include <numeric>

#include "bench/bench.hpp"
#include "bench/offscreen.hpp"
#include "bench/verify_field.hpp"
#include "figure/figure.hpp"
#include "physics/playback/run.hpp"
#include "platform/stopwatch.hpp"
#include "render/gl/gl_painter.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

/// A line charge is dragged past a grounded polygon of 500 sides. Each frame solves for its charge, and
/// computes the field, the lines and the display list; on CUDA the field goes into OpenGL's buffer.
void conductor_frames(const BackendPtr& backend, SumMethod method, int repeats) {
  std::vector<glm::dvec2> corners(500);
  for (int i = 0; i < 500; ++i) corners[i] = test::around({0, 0}, 1, i / 500.0);
  World world = test::as_rods(
      test::with(test::world_of({test::at(1.5, -0.3, 1e-9)}), {test::held(test::polygon(corners), 0)}));
  const auto screen = is_cuda(backend) ? std::make_unique<Offscreen>() : nullptr;
  const auto buffer = screen ? std::make_unique<PixelBuffer>() : nullptr;
  const auto field = screen ? std::make_unique<FieldTexture>() : nullptr;
  const Font font;
  Figure figure(font);
  const auto evaluator = backend->make_field_evaluator({.method = method});
  FigureSpec spec = figure_of({.world = world}, 1920, 1080, *evaluator);
  const PixelGrid grid = pixel_grid(spec.viewport);
  std::vector<float> planes(grid.pixels() * FieldPlanes::kCount);
  double solving = 0, computed = 0;
  const double seconds = median_seconds(repeats, [&] {
    const Stopwatch watch;
    world.charges.edit(0).position.y += 0.01;
    spec.snapshot = make_snapshot(world, 0, *spec.snapshot);
    solving = watch.seconds();
    if (screen) {
      field->cover(spec.viewport, {0, 0, 1920, 1080});
      field->compute(*buffer, *evaluator, spec.snapshot->field);
      glFinish();
    } else {
      evaluator->evaluate(spec.snapshot->field, grid, {planes.data()});
    }
    computed = watch.seconds();
    figure.draw(spec, *evaluator);
    return watch.seconds();
  });
  const SolvedWorld& solved = *spec.snapshot;
  // By the method of images, V is 2kq ln(d r' / r) outside a grounded cylinder of unit radius.
  const glm::dvec3 charge = world.charges[0].position, point(0, 1.5, 0);
  const double expected =
      2 * test::kK * 1e-9 *
      std::log(glm::length(charge) * glm::distance(point, charge / glm::dot(charge, charge)) /
               glm::distance(point, charge));
  if (std::abs(test::read(solved, point).potential / expected - 1) > 1e-3 ||
      test::worst_extended_error(screen ? screen->field_planes() : planes, solved, spec.viewport, 997) > 1e-4)
    throw std::runtime_error("the frame is wrong");
  fmt::print("  {:<7} method, {} elements{:9.2f} ms (last: solve {:.2f}, field {:.2f})\n",
             kMethodNames[static_cast<int>(method)], solved.field.extended_list().size(), 1e3 * seconds,
             1e3 * solving, 1e3 * (computed - solving));
  fmt::print("          V errs by at most {:.1e} V on the conductor\n",
             solved.boundary_error->largest_volts());
}

/// Times whole frames of moving charges, in sequence: the step, the snapshot, the field, the display list and
/// the painting, until GL has finished.
void time_moving_frames(const BackendPtr& backend, const World& world, glm::ivec2 size, bool may_lag) {
  const Offscreen screen(size);
  const auto evaluator = backend->make_field_evaluator({});
  Figure figure(screen.font);
  GlPainter painter(screen.font);
  PixelBuffer buffer;
  FieldTexture field;
  FigureSpec spec =
      figure_of({.world = world, .display = {{Layer::potential, Layer::charges, Layer::legend}}}, size.x,
                size.y, *evaluator);
  const Region whole{0, 0, size.x, size.y};
  const double step = plan_steps(world).fixed_step;
  Run run(spec.snapshot, {backend});
  std::array<std::vector<double>, 4>
      parts;  // the step with its snapshot, the field, the list and GL's drawing
  const auto frame = [&](bool lag) {
    Stopwatch watch;
    const auto lap = [&](int part) { parts[part].push_back(watch.seconds()), watch.restart(); };
    spec.snapshot = std::make_shared<const Snapshot>(
        run.advance({.until = spec.snapshot->latest_time() + step, .budget = HUGE_VAL, .may_lag = lag}, {})
            .snapshot);
    lap(0);
    field.cover(spec.viewport, whole);
    field.compute(buffer, *evaluator, spec.snapshot->field);
    glFinish();
    lap(1);
    const DisplayList& list = figure.draw(spec, *evaluator).list;
    lap(2);
    painter.paint(list, &field, whole);
    glFinish();
    lap(3);
    return parts[0].back() + parts[1].back() + parts[2].back() + parts[3].back();
  };
  const double seconds = median_seconds(may_lag ? 61 : 9, [&] { return frame(may_lag); });
  double total = 0;  // of all but the first frame, with those in which a copy reaches the host
  for (const auto& part : parts) total = std::accumulate(part.begin() + 1, part.end(), total);
  const double mean = total / static_cast<double>(parts[0].size() - 1);
  frame(false);
  verify_field(screen.field_planes(), spec.snapshot->world, spec.viewport, 1e-4);
  if (spec.snapshot->world == world || glGetError() != GL_NO_ERROR || !painter.markers_from_device())
    throw std::runtime_error("the frame is wrong");
  const auto median = [&](int part) {
    return std::ranges::sort(parts[part]), 1e3 * parts[part][parts[part].size() / 2];
  };
  fmt::print(
      "    {:<26}{:7.2f} ms, mean {:.2f} (step {:.2f}, field {:.2f}, list {:.2f}, GL {:.2f}), {:.0f} MB\n",
      may_lag ? "as the window plays" : "waiting for the host's copy", 1e3 * seconds, 1e3 * mean, median(0),
      median(1), median(2), median(3), device_megabytes());
}

}  // namespace

void frames(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("A charge dragged near a conductor at 1920x1080: solve, field and lines, {}\n",
             backend->description());
  conductor_frames(backend, SumMethod::direct, is_cuda(backend) ? 21 : 1);
  conductor_frames(backend, SumMethod::automatic, 61);
}

void moving_frames(const BackendPtr& backend, const Settings& /*settings*/) {
  if (!is_cuda(backend)) return;
  fmt::print("A whole offscreen frame of moving charges, {}\n", backend->description());
  const auto report = [&](std::size_t count, double half_depth, double radius, glm::ivec2 size) {
    fmt::print("  {} in a {} at {}x{}\n", count, half_depth == 0 ? "plane" : "box", size.x, size.y);
    const World world = test::random_world(count, {3.4, 1.9, half_depth}, radius);
    for (const bool may_lag : {false, true}) time_moving_frames(backend, world, size, may_lag);
  };
  report(50'000, 0, 0.01, {1920, 1080});
  report(1'000'000, 0, 0.0025, {3840, 2160});
  report(1'000'000, 1.9, 0.0025, {3840, 2160});
}

}  // namespace efield::bench
