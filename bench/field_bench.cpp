#include <fmt/core.h>

#include "bench/bench.hpp"
#include "bench/plain.hpp"
#include "physics/sources.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

void verify(const World& world, const Viewport& viewport, const std::vector<float>& planes,
            double tolerance) {
  const std::size_t pixels = planes.size() / 3;
  for (std::size_t i = 0; i < pixels; i += 4099) {
    const auto [row, column] = std::div(static_cast<int>(i), viewport.width);
    const test::Expected expected =
        test::reference_field(world, viewport.to_world({column + 0.5, row + 0.5}));
    if (expected.nearest <= 4 * viewport.pixel_size()) continue;
    if (!(std::abs(planes[i] - expected.v) <= tolerance * expected.gross_v) ||
        !(std::hypot(planes[pixels + i] - expected.ex, planes[2 * pixels + i] - expected.ey) <=
          tolerance * expected.gross_e)) {
      throw std::runtime_error(fmt::format("the field is wrong at row {}, column {}", row, column));
    }
  }
}

double time_baseline([[maybe_unused]] bool cuda, const World& world, const Viewport& viewport) {
  const glm::vec3 corner = viewport.to_world({0.5, 0.5});
  PlainProblem problem{{},       viewport.width, viewport.height,
                       corner.x, corner.y,       static_cast<float>(viewport.pixel_size())};
  for (const Charge& charge : world.charges) {
    const glm::vec3 at = charge.position;
    problem.charges.push_back({at.x, at.y, static_cast<float>(kCoulombConstant * charge.q)});
  }
  auto* plain_field = plain_field_cpu;
#ifdef EFIELD_HAS_CUDA
  if (cuda) plain_field = plain_field_cuda;
#endif
  std::vector<float> planes(pixel_grid(viewport).pixels() * 3);
  const double seconds = median_seconds(5, [&] { return plain_field(problem, planes); });
  verify(world, viewport, planes, 1e-3);  // plain float coordinates lose digits near a charge
  return seconds;
}

}  // namespace

void field(const Backend& backend, bool sweep) {
  const bool cuda = backend.kind() == BackendKind::cuda;
  const Viewport viewport;
  const World world = test::random_world(cuda ? 4096 : 256, {3.5, 2, 0}, 0.002);
  const Sources sources = gather_sources(world).field;
  const PixelGrid grid = pixel_grid(viewport);
  const double pairs = static_cast<double>(grid.pixels() * world.charges.size());
  const double baseline = time_baseline(cuda, world, viewport);

  const auto report = [&](std::string_view name, double seconds) {
    fmt::print("  {:<34}{:9.3f} ms {:9.1f} G pairs/s {:6.2f}x\n", name, seconds * 1e3, pairs / seconds / 1e9,
               baseline / seconds);
  };
  const auto time = [&](const Tuning& tuning) {
    const auto evaluator = backend.make_field_evaluator(tuning);
    std::vector<float> planes(grid.pixels() * 3);
    const double seconds =
        median_seconds(11, [&] { return evaluator->evaluate(sources, grid, {planes.data()}).seconds; });
    verify(world, viewport, planes, 1e-5);
    return seconds;
  };

  fmt::print("Field, 1920x1080, {} charges, {}\n", world.charges.size(), backend.description());
  report(cuda ? "plain kernel, one pixel a thread" : "plain -O3 OpenMP loop", baseline);
  report("efield", time({}));
  if (!sweep) return;
  for (const int pixels : backend.choices(1).pixels_per_thread) {
    for (const int block : backend.choices(pixels).field_block) {
      if ((block & (block - 1)) == 0)
        report(fmt::format("block {}, {} pixels a thread", block, pixels), time({block, pixels}));
    }
  }
}

}  // namespace efield::bench
