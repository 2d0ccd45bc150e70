#pragma once

#include <memory>
#include <optional>

#include "physics/dynamics/gates.hpp"
#include "physics/sources.hpp"

namespace efield {

/// The world at one instant, with what everyone derives from it. Immutable: a changed world is a new
/// snapshot, so the pointer serves as its version.
struct Snapshot {
  double time = 0;
  World world;
  WorldSources sources;
  bool has_movers = false;
  bool overlapping = false;  ///< Now, or at some time in the run so far. LargeScenes are not searched.
  double top_speed = 0;      ///< Now, or at some time in the run so far.
  std::optional<Crossing> crossing;  ///< The latest passage through a gate.
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// It takes little time where the world has much in common with that of `earlier`.
Snapshot describe_world(World world, double time = 0, const WorldSources& earlier = {});

inline SnapshotPtr make_snapshot(World world, double time = 0, const WorldSources& earlier = {}) {
  return std::make_shared<const Snapshot>(describe_world(std::move(world), time, earlier));
}

/// Lets the field and the markers be drawn from this copy of the snapshot's charges.
void attach_device_charges(Snapshot& snapshot, const std::shared_ptr<const cuda::DeviceCharges>& charges);

/// The same without any such copy, for keeping or for another back end.
SnapshotPtr on_host(const SnapshotPtr& snapshot);

}  // namespace efield
