#pragma once

#include <memory>
#include <optional>

#include "physics/dynamics/gates.hpp"
#include "physics/solved_world.hpp"

namespace efield {

/// The world at one instant, with what everyone derives from it. Immutable: a changed world is a new
/// snapshot, so the pointer serves as its version.
struct Snapshot : SolvedWorld {
  double time = 0;
  bool has_movers = false;
  bool overlapping = false;  ///< Now, or at some time in the run so far. LargeScenes are not searched.
  double top_speed = 0;      ///< Now, or at some time in the run so far.
  std::optional<Crossing> crossing;  ///< The latest passage through a gate.
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// It takes little time where the world has much in common with that of `earlier`.
Snapshot describe_world(const World& world, double time = 0, const SolvedWorld& earlier = {});

inline SnapshotPtr make_snapshot(const World& world, double time = 0, const SolvedWorld& earlier = {}) {
  return std::make_shared<const Snapshot>(describe_world(world, time, earlier));
}

/// Lets the field and the markers be drawn from this copy of the snapshot's charges.
void attach_device_charges(Snapshot& snapshot, const std::shared_ptr<const cuda::DeviceCharges>& charges);

/// The same without any such copy, for keeping or for another back end.
SnapshotPtr on_host(const SnapshotPtr& snapshot);

}  // namespace efield
