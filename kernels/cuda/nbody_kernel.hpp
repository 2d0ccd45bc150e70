// The N-body kernel, as a handle for the runtime's cooperative launch.
//
// The movers are cut into groups, and a block serves one group at a time. Its threads form `lanes` columns,
// each with a few of the group's bodies in registers, and the threads of a column share out the sources.
// Narrow groups thus keep every multiprocessor busy when there are few bodies.
#pragma once

#include <cstddef>

#include "kernels/stepper.hpp"

namespace efield::cuda {

/// What a launch leaves for the next one and for the host.
struct NBodyStatus {
  StepControl control;
  std::int64_t steps = 0;
  double elapsed = 0;
  Extremes extremes;
  int buffer = 0;  ///< Which half of `sources` holds the present positions.
};

/// One block's share of the sums over all movers.
struct BlockTally {
  Urgency urgency;
  Extremes extremes;
};

struct NBodyLaunch {
  Body* bodies;
  void* sources;  ///< Two arrays of `count`: positions are read from one while the next go to the other.
  BlockTally* tallies;
  NBodyStatus* result;
  NBodyStatus status;
  StepRequest request;
  FloatUnits units;
  Enclosure walls;
  double radius2, damping;
  int count, movers, lanes;
  /// Forces are summed for these groups only, so that one huge step can span launches.
  int first_group, end_group;
  /// Begin by publishing every body as a source. Needed at first, and after the host moved one.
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
  std::size_t sum_bytes;   ///< ...which is reused for one partial sum per warp and body of the group.
  /// Costs relative to a single-precision pair, at worst (consumer cards are slow at doubles).
  double pair_cost;
};

NBodyKernel nbody_kernel(ForcePrecision precision);

}  // namespace efield::cuda
