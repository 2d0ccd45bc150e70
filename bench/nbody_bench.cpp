#include <fmt/core.h>

#include "bench/bench.hpp"
#include "bench/plain.hpp"
#include "physics/dynamics/particle_system.hpp"
#include "physics/solved_world.hpp"
#include "platform/process.hpp"
#include "platform/stopwatch.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/worlds.hpp"

namespace efield::bench {
namespace {

/// The pairs per second of NVIDIA's nbody sample at its best block size.
double peer_rate(const std::string& peer, std::size_t count, int steps) {
  double best = 0;
  for (const int block : {32, 64, 128, 256, 512, 1024}) {
    Process process({peer, "-benchmark", fmt::format("-numbodies={}", count),
                     fmt::format("-blockSize={}", block), fmt::format("-i={}", steps)});
    const std::string output = process.finish().output;
    const std::size_t end = output.find(" billion interactions");
    if (end != std::string::npos)
      best = std::max(best, 1e9 * std::stod(output.substr(output.rfind(' ', end - 1))));
  }
  if (best == 0) throw std::runtime_error(peer + " printed no result");
  return best;
}

void verify_field_at_particle(const World& world, std::size_t index, double ex) {
  const test::Expected expected = test::reference_field(world, world.charges[index].position, {}, index);
  if (!(std::abs(ex - expected.ex) <= 1e-5 * expected.gross_e))
    throw std::runtime_error(fmt::format("the force on charge {} is wrong", index));
}

double plain_rate(const World& world) {
  std::vector<PlainParticle> particles;
  for (const Charge& charge : world.charges) {
    const glm::vec3 at = charge.position;
    particles.push_back({at.x, at.y, at.z, static_cast<float>(kCoulombConstant * charge.q)});
  }
  const double seconds = median_seconds(
      11, [&] { return plain_forces_cpu(particles, static_cast<float>(world.constants.radius)); });
  for (std::size_t i = 0; i < particles.size(); i += particles.size() / 16)
    verify_field_at_particle(world, i, particles[i].ex);
  return static_cast<double>(particles.size() * particles.size()) / seconds;
}

/// efield's pairs per second. Timed on the host, so launches and the gaps between them count.
double own_rate(const Backend& backend, World world, int steps, int block) {
  const auto stepper = backend.make_stepper(gather_particles(world, ForcePrecision::single_fixed).system,
                                            {.nbody_block = block});
  // Short steps keep the cloud together, so that every repeat times the same problem.
  const StepRequest request{1e-3 * plan_steps(world).fixed_step, 0, steps};
  const double seconds = median_seconds(5, [&] {
    const Stopwatch watch;
    stepper->advance(request, {});
    return watch.seconds();
  });
  const std::span<const Particle> particles = stepper->movers();
  for (std::size_t i = 0; i < particles.size(); ++i)
    world.charges.edit(i).position = to_glm(particles[i].position);
  for (std::size_t i = 0; i < particles.size(); i += particles.size() / 16) {
    verify_field_at_particle(world, i,
                             particles[i].acceleration.x * world.charges[i].mass / world.charges[i].q);
  }
  return static_cast<double>(particles.size() * particles.size()) * steps / seconds;
}

}  // namespace

void nbody(const BackendPtr& backend, const Settings& settings) {
  const bool cuda = is_cuda(backend);
  using Size = std::pair<std::size_t, int>;
  fmt::print("N-body, all pairs in 3D, {}\n", backend->description());
  for (const auto& [count, steps] :
       cuda ? std::vector<Size>{{1024, 1000}, {16'384, 100}, {135'168, 10}} : std::vector<Size>{{4096, 20}}) {
    const World world = test::random_world(count, {1, 1, 1}, 1 / std::cbrt(count));
    const double rate = own_rate(*backend, world, steps, Tuning{}.nbody_block);
    fmt::print("  N = {:<7} efield {:9.1f} G pairs/s", count, rate / 1e9);
    if (!cuda || !settings.nbody.empty()) {
      const double theirs = cuda ? peer_rate(settings.nbody, count, steps) : plain_rate(world);
      fmt::print("   {} {:9.2f} G pairs/s {:6.2f}x", cuda ? "NVIDIA's sample" : "plain -O3 OpenMP loop",
                 theirs / 1e9, rate / theirs);
    }
    fmt::print("\n");
    for (const int block : settings.sweep ? backend->choices(1).nbody_block : std::vector<int>{}) {
      if (block % 128 == 0)
        fmt::print("    block {:<10} {:9.1f} G pairs/s\n", block,
                   own_rate(*backend, world, steps, block) / 1e9);
    }
  }
}

}  // namespace efield::bench
