#include <fmt/core.h>

#include "bench/bench.hpp"
#include "bench/offscreen.hpp"
#include "bench/verify_field.hpp"
#include "figure/figure.hpp"
#include "physics/dynamics/run.hpp"
#include "platform/stopwatch.hpp"
#include "render/gl/gl_painter.hpp"
#include "tests/support/bodies.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

/// A line charge is dragged past a grounded polygon of 500 sides. Each frame solves for its charge, and
/// computes the field, the lines and the display list; on CUDA the field goes into OpenGL's buffer.
void conductor_frames(const BackendPtr& backend, FieldMethod method, int repeats) {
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

/// Times a whole frame of moving charges, in sequence: the step, the snapshot, the field, the display list
/// and the painting, until GL has finished.
void moving_frames(const BackendPtr& backend, FieldMethod method, bool through_host) {
  const World world = test::random_world(50'000, {3.4, 1.9, 0}, 0.01);
  const Offscreen screen;
  const auto evaluator = backend->make_field_evaluator({.method = method});
  Figure figure(screen.font);
  GlPainter painter(screen.font);
  PixelBuffer buffer;
  FieldTexture field;
  FigureSpec spec =
      figure_of({.world = world, .display = {{Layer::potential, Layer::charges, Layer::legend}}}, 1920, 1080,
                *evaluator);
  const Region whole{0, 0, 1920, 1080};
  const double step = plan_steps(world).fixed_step;
  Run run(spec.snapshot, {backend});
  FieldCost cost;
  double stepping = 0, kernel = 0;
  const double seconds = median_seconds(41, [&] {
    const Stopwatch watch;
    Run::Outcome outcome = run.advance({spec.snapshot->time + step, HUGE_VAL}, {});
    kernel = outcome.cost_per_step.seconds;
    spec.snapshot = std::make_shared<const Snapshot>(std::move(outcome.snapshot));
    if (through_host) spec.snapshot = on_host(spec.snapshot);
    stepping = watch.seconds();
    field.cover(spec.viewport, whole);
    cost = field.compute(buffer, *evaluator, spec.snapshot->field);
    painter.paint(figure.draw(spec, *evaluator).list, &field, whole);
    glFinish();
    return watch.seconds();
  });
  verify_field(screen.field_planes(), spec.snapshot->world, spec.viewport, 1e-4);
  if (spec.snapshot->world == world || glGetError() != GL_NO_ERROR)
    throw std::runtime_error("the frame is wrong");
  fmt::print(
      "  {:<7} method, field {:<17} markers from the {:<7}{:7.2f} ms (last: step {:.2f}, snapshot {:.2f}, "
      "field {:.2f})\n",
      cost.kernel.fast ? "fast" : "direct",
      cost.route == FieldRoute::cuda_interop ? "by interop," : "through the host,",
      painter.markers_from_device() ? "device" : "host", 1e3 * seconds, 1e3 * kernel,
      1e3 * (stepping - kernel), 1e3 * cost.kernel.seconds);
}

}  // namespace

void frames(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("A charge dragged near a conductor at 1920x1080: solve, field and lines, {}\n",
             backend->description());
  conductor_frames(backend, FieldMethod::direct, is_cuda(backend) ? 21 : 1);
  conductor_frames(backend, FieldMethod::automatic, 61);
  if (!is_cuda(backend)) return;
  fmt::print("A whole offscreen frame of 50000 moving charges at 1920x1080, {}\n", backend->description());
  moving_frames(backend, FieldMethod::direct, true);
  moving_frames(backend, FieldMethod::automatic, true);
  moving_frames(backend, FieldMethod::automatic, false);
}

}  // namespace efield::bench
