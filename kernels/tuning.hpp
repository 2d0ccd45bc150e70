#pragma once

#include <vector>

namespace efield {

/// Launch shapes of the CUDA kernels. The CPU back end has none.
struct Tuning {
  int field_block = 128;
  int pixels_per_thread = 16;
  int nbody_block = 512;

  bool operator==(const Tuning&) const = default;
};

/// The values that the device accepts for each member of a Tuning, in rising order.
struct TuningChoices {
  std::vector<int> field_block, pixels_per_thread, nbody_block;
};

/// What a kernel call cost. Only CUDA fills the last two.
struct KernelReport {
  double seconds = 0;
  double pairs = 0;  ///< One pair is one source acting on one pixel or body.
  double occupancy =
      0;  ///< The share of a multiprocessor's threads that this launch shape can keep resident.
  int registers = 0;
};

}  // namespace efield
