#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "bench/bench.hpp"
#include "physics/dynamics/integrator.hpp"
#include "platform/stopwatch.hpp"

namespace efield::bench {
namespace {

/// Beads that hang from a pin, each linked to the one before or, in a star, to the first.
World hanging_beads(ChargeId count, bool star) {
  World world;
  world.uniform.gravity = 9.8;
  world.motion.time_step = 1e-4;
  world.add({.fixed = true});
  for (ChargeId i = 1; i <= count; ++i)
    world.add_link(
        {star ? std::min(i, ChargeId{2}) : i, world.add({.position = {0.1 * i, 0.03 * std::sin(i), 0}})});
  return world;
}

double seconds_per_link_and_step(const BackendPtr& backend, const World& start) {
  constexpr int kSteps = 100;
  Integrator integrator(start, {backend});
  const double seconds = median_seconds(5, [&] {
    const Stopwatch watch;
    integrator.advance_batch(1, kSteps);
    return watch.seconds();
  });
  const World end = integrator.world_at(integrator.time());
  for (const Link link : start.links) {
    const auto length_in = [&](const World& world) {
      return glm::distance(world.find(link.from)->position, world.find(link.to)->position);
    };
    if (!(std::abs(length_in(end) / length_in(start) - 1) < 1e-10))
      throw std::runtime_error("a link has stretched");
  }
  return seconds / kSteps / static_cast<double>(start.links.size());
}

}  // namespace

void links(const BackendPtr& backend, const Settings& /*settings*/) {
  if (is_cuda(backend)) return;
  fmt::print("Links, per link and step with the pair sums, beside the cost for 10 links, {}\n",
             backend->description());
  for (const bool star : {false, true}) {
    const double few = seconds_per_link_and_step(backend, hanging_beads(10, star));
    for (const ChargeId count : {30, 100, 1000}) {
      const double seconds = seconds_per_link_and_step(backend, hanging_beads(count, star));
      fmt::print("  {:<5} of {:<5} {:6.2f} µs {:6.2f}x\n", star ? "star" : "chain", count, 1e6 * seconds,
                 seconds / few);
    }
  }
}

}  // namespace efield::bench
