#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "bench/bench.hpp"
#include "physics/dynamics/force_method.hpp"
#include "physics/dynamics/particle_system.hpp"
#include "platform/process.hpp"
#include "platform/stopwatch.hpp"
#include "tests/support/force_check.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

using multipole::Geometry;
constexpr std::array kGeometries{std::pair{Geometry::space, "space"}, std::pair{Geometry::plane, "plane"},
                                 std::pair{Geometry::line, "line"}};

/// Random signs in a cube or a square. `softness` is the radius in spacings.
World random_cloud(Geometry geometry, std::size_t count, double softness = 0.5) {
  const bool in_space = geometry == Geometry::space;
  const double spacing = 2 * std::pow(count, in_space ? -1.0 / 3 : -0.5);
  const World world = test::random_world(count, {1, 1, in_space ? 1 : 0}, softness * spacing);
  return geometry == Geometry::line ? test::as_rods(world) : world;
}

struct StepCost {
  double seconds, error, device_megabytes;
};

/// A whole step, timed on the host: both kicks, the drift, the sort, the tree and the forces.
StepCost step_cost(const Backend& backend, const World& world, SumMethod method, int repeats) {
  const double before = device_megabytes();
  const auto stepper =
      backend.make_stepper(gather_particles(world, ForcePrecision::single_fixed).system, {.method = method});
  stepper->advance({}, {});
  const test::ForceErrors errors = test::force_errors(world, stepper->movers(), 256);
  if (!(errors.of_rms <= 1e-3))
    throw std::runtime_error(fmt::format("the forces err by {:.1e}", errors.of_rms));
  // Short steps keep the cloud together, so that every repeat times the same problem.
  const StepRequest request{1e-3 * plan_steps(world).fixed_step, 0, 1};
  const double seconds = median_seconds(repeats, [&] {
    const Stopwatch watch;
    stepper->advance(request, {});
    return watch.seconds();
  });
  return {seconds, errors.of_own, device_megabytes() - before};
}

/// Prints the peer's settings, up to the first whose error is within efield's limit.
void compare_with_peer(const std::string& script, const char* peer, const char* geometry, const World& world,
                       double own_seconds) {
  const std::filesystem::path path = scratch_file(".f64");
  std::ofstream file(path, std::ios::binary);
  for (const Charge& charge : world.charges) {
    const std::array row{charge.position.x, charge.position.y, charge.position.z, 1e9 * charge.q};
    file.write(reinterpret_cast<const char*>(row.data()), sizeof row);
  }
  file.close();
  const auto result = Process({"python3", script, peer, geometry, path.string()}).finish();
  std::filesystem::remove(path);
  if (result.status != 0) throw std::runtime_error(script + " failed: " + result.output);
  std::istringstream lines(result.output);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    double seconds = 0, error = 0;
    std::string key, setting;
    if (!std::getline(words >> key >> seconds >> error >> std::ws, setting) || key != "result:") continue;
    fmt::print("    {:<38}{:9.2f} ms  error {:.1e} {:6.1f}x\n", fmt::format("{}, {}", peer, setting),
               1e3 * seconds, error, seconds / own_seconds);
  }
}

}  // namespace

void multipole_steps(const BackendPtr& backend, const Settings& settings) {
  const bool cuda = is_cuda(backend);
  const std::size_t count = cuda ? 1'000'000 : 100'000;
  for (const auto& [geometry, name] : kGeometries) {
    fmt::print("A step of {} charges in the {}, {}\n", count, name, backend->description());
    const auto report = [&](std::string_view what, const World& world, SumMethod method = SumMethod::fast) {
      const StepCost cost = step_cost(*backend, world, method, method == SumMethod::fast ? 9 : 1);
      fmt::print("    {:<38}{:9.2f} ms  error {:.1e}{}\n", what, 1e3 * cost.seconds, cost.error,
                 cuda ? fmt::format("  {:.0f} MB", cost.device_megabytes) : "");
      return cost.seconds;
    };
    World world = random_cloud(geometry, count);
    report("radius of half the spacing", world);
    report("the same by all pairs", world, SumMethod::direct);
    report("a tenth of the charges", random_cloud(geometry, count / 10));
    world.constants.radius *= 0.02;
    report("ten tight clusters", test::clustered(world, 10, 0.01));
    world = random_cloud(geometry, count, 1e-4);
    const double seconds = report("point charges", world);
    if (!settings.peers.empty() && (cuda || geometry == Geometry::space))
      compare_with_peer(settings.peers, cuda ? "jz-fmm" : "fmm3dpy", name, world, seconds);
  }
}

void multipole_crossover(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("A step in ms, by all pairs and by multipoles, {}\n", backend->description());
  for (const auto& [geometry, name] : kGeometries) {
    for (std::size_t count = is_cuda(backend) ? 16'000 : 2000; count <= (is_cuda(backend) ? 128'000 : 16'000);
         count *= 2) {
      const World world = random_cloud(geometry, count);
      fmt::print("  {:<6}{:>7}{:9.2f}{:9.2f}   auto takes {}\n", name, count,
                 1e3 * step_cost(*backend, world, SumMethod::direct, 9).seconds,
                 1e3 * step_cost(*backend, world, SumMethod::fast, 9).seconds,
                 kMethodNames[static_cast<int>(with_force_method({backend}, world, count).tuning.method)]);
    }
  }
}

}  // namespace efield::bench
