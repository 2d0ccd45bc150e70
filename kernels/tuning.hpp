#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace efield {

/// How the field at the pixels and the forces between charges are summed.
enum class SumMethod { automatic, direct, fast };
inline constexpr std::array<std::string_view, 3> kMethodNames{"auto", "direct", "fast"};

/// The method of summation and the launch shapes of the kernels. Launch shapes matter to CUDA only.
struct Tuning {
  int field_block = 384;
  int pixels_per_thread = 16;
  int nbody_block = 512;
  SumMethod method = SumMethod::automatic;

  bool operator==(const Tuning&) const = default;
};

/// The values that the device accepts for each member of a Tuning, in rising order.
struct TuningChoices {
  std::vector<int> field_block, pixels_per_thread, nbody_block;
};

/// The cost of a kernel call. Only CUDA fills in `occupancy`, `registers` and `conversion_seconds`.
struct KernelReport {
  double seconds = 0;
  double pairs = 0;  ///< One pair is one source acting on one pixel or particle.
  double occupancy =
      0;  ///< The share of a multiprocessor's threads that this launch shape can keep resident.
  int registers = 0;
  double conversion_seconds = 0;  ///< The part of `seconds` spent converting the charges to pixel units.
  /// Whether the fast method ran. `pairs` then counts the pairs evaluated for a field, and those that the
  /// direct sum would need for a step.
  bool fast = false;
};

}  // namespace efield
