#include "physics/snapshot.hpp"

#include <cmath>

#include "scene/defaults.hpp"

namespace efield {

Snapshot solve_snapshot(const World& world, double time, const SolvedWorld& earlier, Detail detail) {
  Snapshot snapshot{solve_world(world, earlier, detail), time};
  snapshot.has_movers = snapshot.charges.totals.movers > 0;
  snapshot.top_speed = std::sqrt(snapshot.charges.totals.top_speed2);
  snapshot.overlapping = !is_large_scene(snapshot.world) && has_overlap(snapshot.world);
  return snapshot;
}

SnapshotPtr without_own_fields(const SnapshotPtr& snapshot) {
  if (is_large_scene(snapshot->world) || !snapshot->has_movers) return snapshot;
  World world = snapshot->world;
  for (std::size_t i = 0; i < world.charges.size(); ++i) {
    if (!world.charges[i].fixed) world.charges.edit(i).test = true;
  }
  if (world == snapshot->world) return snapshot;
  Snapshot applied = *snapshot;
  static_cast<SolvedWorld&>(applied) =
      solve_world(world, *snapshot, snapshot->is_draft ? Detail::draft : Detail::full);
  return std::make_shared<const Snapshot>(std::move(applied));
}

void attach_device_charges(Snapshot& snapshot, const std::shared_ptr<const cuda::DeviceCharges>& charges) {
  snapshot.charges.sources.on_device = charges;
  if (snapshot.field.points == snapshot.charges.sources.points) snapshot.field.on_device = charges;
}

SnapshotPtr on_host(const SnapshotPtr& snapshot) {
  if (!snapshot->charges.sources.on_device) return snapshot;
  Snapshot copy = *snapshot;
  attach_device_charges(copy, nullptr);
  copy.device_time.reset();
  return std::make_shared<const Snapshot>(std::move(copy));
}

}  // namespace efield
