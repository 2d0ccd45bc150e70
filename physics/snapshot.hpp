#pragma once

#include <memory>
#include <optional>

#include "physics/dynamics/gates.hpp"
#include "physics/dynamics/landing.hpp"
#include "physics/dynamics/unresolved_pair.hpp"
#include "physics/solved_world.hpp"

namespace efield {

/// The solved world at one instant. Immutable: a changed world is a new snapshot, so the pointer serves as
/// its version.
struct Snapshot : SolvedWorld {
  double time = 0;
  bool has_movers = false;
  /// Whether charges overlap now, or have done in this run. Large scenes are not searched.
  bool overlapping = false;
  double top_speed = 0;              ///< The highest speed of any charge, now or earlier in this run.
  std::optional<Crossing> crossing;  ///< The latest passage through a gate.
  Landings landings;                 ///< The arrivals at conductors in this run.
  /// The first pair in this run that was too close for single-precision forces.
  std::optional<UnresolvedPair> unresolved_pair;
  /// While a large scene plays on the GPU, its charges there run ahead of the world, to this time.
  std::optional<double> device_time;

  [[nodiscard]] double latest_time() const { return device_time.value_or(time); }
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// Solves the world into a snapshot. It is fast if the world has much in common with that of `earlier`.
Snapshot solve_snapshot(const World& world, double time = 0, const SolvedWorld& earlier = {},
                        Detail detail = Detail::full);

inline SnapshotPtr make_snapshot(const World& world, double time = 0, const SolvedWorld& earlier = {}) {
  return std::make_shared<const Snapshot>(solve_snapshot(world, time, earlier));
}

/// The same instant with its free charges turned into test charges, so that its field is the one that is
/// applied to them. It is the snapshot itself if that changes nothing, or if the scene is large.
SnapshotPtr without_own_fields(const SnapshotPtr& snapshot);

/// Attaches a GPU copy of the snapshot's charges, from which the field and the markers can be drawn.
void attach_device_charges(Snapshot& snapshot, const std::shared_ptr<const cuda::DeviceCharges>& charges);

/// The snapshot without its GPU copy, for storing or for use on another back end.
SnapshotPtr on_host(const SnapshotPtr& snapshot);

}  // namespace efield
