#include "physics/snapshot.hpp"

#include <cmath>

#include "scene/defaults.hpp"

namespace efield {

Snapshot describe_world(World world, double time, const WorldSources& earlier) {
  Snapshot snapshot{time, std::move(world)};
  snapshot.sources = gather_sources(snapshot.world, earlier);
  snapshot.has_movers = snapshot.sources.totals.movers > 0;
  snapshot.top_speed = std::sqrt(snapshot.sources.totals.top_speed2);
  snapshot.overlapping = !is_large_scene(snapshot.world) && has_overlap(snapshot.world);
  return snapshot;
}

void attach_device_charges(Snapshot& snapshot, const std::shared_ptr<const cuda::DeviceCharges>& charges) {
  WorldSources& sources = snapshot.sources;
  sources.charges.on_device = charges;
  if (sources.field.points == sources.charges.points) sources.field.on_device = charges;
}

SnapshotPtr on_host(const SnapshotPtr& snapshot) {
  if (!snapshot->sources.charges.on_device) return snapshot;
  Snapshot copy = *snapshot;
  attach_device_charges(copy, nullptr);
  return std::make_shared<const Snapshot>(std::move(copy));
}

}  // namespace efield
