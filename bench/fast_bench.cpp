#include <fmt/core.h>
#include <malloc.h>

#include "bench/bench.hpp"
#include "bench/verify_field.hpp"
#include "physics/dynamics/particle_system.hpp"
#include "tests/support/field_check.hpp"
#include "tests/support/worlds.hpp"
#ifdef EFIELD_HAS_CUDA
#include "kernels/cuda/runtime.hpp"
#endif

namespace efield::bench {
namespace {

World cloud(std::size_t count) { return test::random_world(count, {3.5, 2, 0}, 2e-4); }

double device_bytes_in_use() {
  std::size_t free = 0, total = 0;
#ifdef EFIELD_HAS_CUDA
  cuda::check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
#endif
  return static_cast<double>(total - free);
}

double host_bytes_in_use() {
  const auto heap = ::mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

struct Cost {
  double seconds, bytes;
};

/// Measures the time and memory of one field evaluation. No results are cached, so each call includes all the
/// set-up. On CUDA the charges are already on the device, as in a run, unless `uploaded` is set. The memory
/// includes the charges and the picture.
Cost measure(const BackendPtr& backend, const World& world, const Viewport& viewport, SumMethod method,
             int repeats = 9, bool uploaded = false) {
  const auto bytes_in_use = is_cuda(backend) ? device_bytes_in_use : host_bytes_in_use;
  const double before = bytes_in_use();
  std::array versions{solve_world(world).field, uploaded ? solve_world(world).field : Sources{}};
  if (is_cuda(backend) && !uploaded) {
    ParticleSystem system = gather_particles(world, ForcePrecision::single_fixed).system;
    system.movers = 0;
    versions[0].on_device = backend->make_stepper(std::move(system), {})->charges_on_device(0);
  }
  const auto evaluator = backend->make_field_evaluator({.method = method});
  const PixelGrid grid = pixel_grid(viewport);
  std::vector<float> planes(grid.pixels() * FieldPlanes::kCount);
  const double seconds = median_seconds(repeats, [&] {
    if (uploaded) std::swap(versions[0], versions[1]);
    return evaluator->evaluate(versions[0], grid, {planes.data()}).seconds;
  });
  const double bytes = bytes_in_use() - before;
  verify_field(planes, world, viewport, method == SumMethod::direct ? 1e-5 : 1e-4);
  return {seconds, bytes};
}

}  // namespace

void fast_field(const BackendPtr& backend, const Settings& /*settings*/) {
  const bool cuda = is_cuda(backend);
  const Viewport viewport = cuda ? Viewport{{}, 3840, 2160} : Viewport{};
  const World world = cloud(cuda ? 1'000'000 : 10'000);
  fmt::print("Fast field, {}x{}, {} charges, {}\n", viewport.width, viewport.height, world.charges.size(),
             backend->description());
  Cost direct = measure(backend, world, viewport, SumMethod::direct, cuda ? 1 : 3);
  const auto report = [&](std::string_view name, Cost cost) {
    fmt::print("  {:<44}{:10.2f} ms {:8.1f}x {:7.0f} MB\n", name, 1e3 * cost.seconds,
               direct.seconds / cost.seconds, cost.bytes / 1e6);
  };
  const auto fast = [&](const World& of, const Viewport& in) {
    return measure(backend, of, in, SumMethod::fast);
  };
  report("the direct kernel", direct);
  report("spread over the view", fast(world, viewport));
  if (cuda)
    report("the same, uploaded from the host", measure(backend, world, viewport, SumMethod::fast, 9, true));
  report("in ten clusters, 4 pixels wide", fast(test::clustered(world, 10, 4.0 / viewport.width), viewport));
  report("in ten clusters, 100 pixels wide",
         fast(test::clustered(world, 10, 100.0 / viewport.width), viewport));
  report("zoomed in until one charge fills the view",
         fast(world, {{world.charges[0].position, 5e-4}, viewport.width, viewport.height}));
  report(cuda ? "a tenth of the charges" : "ten times the charges", fast(cloud(100'000), viewport));
  if (!cuda)
    report("a hundred times the charges", measure(backend, cloud(1'000'000), viewport, SumMethod::fast, 3));
  direct = measure(backend, test::as_rods(world), viewport, SumMethod::direct, 1);
  report("the direct kernel under the line law", direct);
  report("the fast one under the line law", fast(test::as_rods(world), viewport));
}

void crossover(const BackendPtr& backend, const Settings& /*settings*/) {
  fmt::print("Crossover between the methods, {}\n", backend->description());
  for (const Viewport& viewport : {Viewport{{}, 640, 360}, Viewport{}, Viewport{{}, 3840, 2160}}) {
    for (const std::size_t count : is_cuda(backend)
                                       ? std::vector<std::size_t>{64, 128, 256, 512, 1024, 2048, 4096}
                                       : std::vector<std::size_t>{2, 4, 8, 16, 32}) {
      const World world = cloud(count);
      const auto work = [&](SumMethod method) {
        return backend->make_field_evaluator({.method = method})
            ->work(solve_world(world).field, pixel_grid(viewport));
      };
      fmt::print("  {:>4}x{:<4} {:5} charges: direct {:7.3f} ms, fast {:7.3f} ms; auto takes {}\n",
                 viewport.width, viewport.height, count,
                 1e3 * measure(backend, world, viewport, SumMethod::direct).seconds,
                 1e3 * measure(backend, world, viewport, SumMethod::fast).seconds,
                 work(SumMethod::automatic) < work(SumMethod::direct) ? "fast" : "direct");
    }
  }
}

}  // namespace efield::bench
