#include <fmt/core.h>

#include <sstream>

#include "bench/bench.hpp"
#include "bench/plain.hpp"
#include "bench/verify_field.hpp"
#include "platform/process.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

/// The script prints a line for each of its kernels: the seconds, and a name.
template <class Report>
void time_triton(const std::string& script, std::size_t charges, const Viewport& viewport,
                 const Report& report) {
  const Process::Result result = Process({"python3", script, std::to_string(charges),
                                          std::to_string(viewport.width), std::to_string(viewport.height)})
                                     .finish();
  if (result.status != 0) throw std::runtime_error(script + " failed: " + result.output);
  std::istringstream lines(result.output);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string name;
    if (double seconds = 0; std::getline(words >> seconds >> std::ws, name))
      report("Triton, " + name, seconds);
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
  // Plain float coordinates lose digits near a charge.
  if (!(test::worst_error(planes, world, viewport, 4099) <= 1e-3))
    throw std::runtime_error("the baseline is wrong");
  return seconds;
}

}  // namespace

void direct_field(const BackendPtr& backend, const Settings& settings) {
  const bool cuda = is_cuda(backend);
  const Viewport viewport;
  const World world = test::random_world(cuda ? 4096 : 256, {3.5, 2, 0}, 0.002);
  const Sources sources = solve_world(world).field;
  const PixelGrid grid = pixel_grid(viewport);
  const double pairs = static_cast<double>(grid.pixels() * world.charges.size());
  const double baseline = time_baseline(cuda, world, viewport);

  const auto report = [&](std::string_view name, double seconds) {
    fmt::print("  {:<44}{:9.3f} ms {:9.1f} G pairs/s {:6.2f}x\n", name, seconds * 1e3, pairs / seconds / 1e9,
               baseline / seconds);
  };
  // The baselines are timed on their kernels alone, so by default efield's conversion to pixel units is
  // excluded.
  const auto time = [&](Tuning tuning, bool kernel_alone = true) {
    tuning.method = SumMethod::direct;
    const auto evaluator = backend->make_field_evaluator(tuning);
    std::vector<float> planes(grid.pixels() * 3);
    const double seconds = median_seconds(11, [&] {
      const KernelReport cost = evaluator->evaluate(sources, grid, {planes.data()});
      return cost.seconds - (kernel_alone ? cost.conversion_seconds : 0);
    });
    verify_field(planes, world, viewport, 1e-5);
    return seconds;
  };

  fmt::print("Direct field, 1920x1080, {} charges, {}\n", world.charges.size(), backend->description());
  report(cuda ? "plain kernel, one pixel a thread" : "plain -O3 OpenMP loop", baseline);
  if (cuda && !settings.triton.empty()) time_triton(settings.triton, world.charges.size(), viewport, report);
  report("efield", time({}));
  if (cuda) report("efield, with converting the charges", time({}, false));
  if (!settings.sweep) return;
  for (const int pixels : backend->choices(1).pixels_per_thread) {
    for (const int block : backend->choices(pixels).field_block) {
      if (block % 128 == 0)
        report(fmt::format("block {}, {} pixels a thread", block, pixels), time({block, pixels}));
    }
  }
}

}  // namespace efield::bench
