#pragma once

#include <memory>
#include <optional>

#include "physics/gates.hpp"
#include "physics/sources.hpp"

namespace efield {

/// The world at one instant, with what everyone derives from it. Immutable: a changed world is a new
/// snapshot, so the pointer serves as its version.
struct Snapshot {
  double time = 0;
  World world;
  WorldSources sources;
  bool has_movers = false;
  bool overlapping = false;          ///< Now, or at some time in the run so far.
  double top_speed = 0;              ///< Likewise.
  std::optional<Crossing> crossing;  ///< The latest passage through a gate.
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

Snapshot describe_world(World world, double time = 0);

inline SnapshotPtr make_snapshot(World world, double time = 0) {
  return std::make_shared<const Snapshot>(describe_world(std::move(world), time));
}

}  // namespace efield
