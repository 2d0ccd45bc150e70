#include "physics/snapshot.hpp"

#include <algorithm>

#include "scene/defaults.hpp"

namespace efield {

Snapshot describe_world(World world, double time) {
  Snapshot snapshot{time, std::move(world)};
  snapshot.sources = gather_sources(snapshot.world);
  for (const Charge& charge : snapshot.world.charges) {
    if (charge.fixed) continue;
    snapshot.has_movers = true;
    snapshot.top_speed = std::max(snapshot.top_speed, glm::length(charge.velocity));
  }
  // Beyond this the search would stall a drag.
  constexpr std::size_t kMostChargesToSearch = 20'000;
  snapshot.overlapping = snapshot.world.charges.size() <= kMostChargesToSearch && has_overlap(snapshot.world);
  return snapshot;
}

}  // namespace efield
