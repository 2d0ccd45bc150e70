// The N-body kernel, as a handle for the runtime's cooperative launch.
#pragma once

#include <cstddef>

#include "kernels/cuda/runtime.hpp"
#include "kernels/nbody/stepper.hpp"

namespace efield::cuda {

/// The state that a launch passes to the next launch and to the host.
struct NBodyStatus {
  StepControl control;
  std::int64_t steps = 0;
  double elapsed = 0;
  Extremes extremes;
  int buffer = 0;  ///< Which half of `sources` holds the present positions.
};

/// One block's share of the sums over all movers.
struct BlockTally {
  RateSums rates;
  Extremes extremes;
};

/// See nbody_groups.cuh and nbody_mutual.cuh.
enum class ForceSum { double_groups, float_groups, float_mutual };

/// The division of work in the mutual sum. A run is the interaction of one tile with 32 other particles.
struct MutualPlan {
  static constexpr int kTile = 256;
  int tiles, runs_per_warp;
  float* sums;

  [[nodiscard]] EFIELD_SHARED int runs_per_tile() const { return (tiles / 2 + 1) * (kTile / kWarp); }
  /// How many other tiles contribute reaction sums (by Newton's third law) to each tile.
  [[nodiscard]] EFIELD_SHARED int reactions() const { return (tiles - 1) / 2; }
  [[nodiscard]] std::size_t floats(int warps) const {
    return std::size_t{3} * kTile * (static_cast<std::size_t>(tiles) * (reactions() + 1) + warps);
  }
};

struct NBodyLaunch {
  Particle* particles;
  void* sources;  ///< A double buffer of 2 × `count` sources: one half is read while the other is written.
  BlockTally* tallies;
  NBodyStatus* result;
  NBodyStatus status;
  StepRequest request;
  FloatUnits units;
  WallBox walls;
  double radius2, damping;
  int count, movers, lanes;
  /// Where in shared memory a block keeps the particles of its only group; zero where they stay in global
  /// memory.
  int resident_offset;
  MutualPlan mutual;
  /// Forces are summed for these groups only, so that one huge step can span launches.
  int first_group, end_group;
  /// Begin by publishing every particle as a source. Needed at first, and after the host moved one.
  bool publish;
  /// Begin by summing forces and closing a step of this length: zero, or the one an earlier launch opened.
  bool resume;
  double resumed_step;
};

struct NBodyKernel {
  const void* function;  ///< Takes an NBodyLaunch.
  int targets_per_thread;
  std::size_t source_bytes;
  std::size_t tile_bytes;  ///< Dynamic shared memory for staging sources...
  std::size_t sum_bytes;   ///< ...which is reused for one partial sum per warp and particle of the group.
  /// The cost of a pair on this device, in the pairs of pairs_per_launch().
  double pair_cost;
};

NBodyKernel nbody_kernel(ForceSum sum, ForceLaw law);

}  // namespace efield::cuda
