#pragma once

#include <stop_token>
#include <vector>

#include "kernels/cuda/runtime.hpp"
#include "kernels/field/pixel_maths.hpp"

namespace efield::cuda {

/// The direct sum at every pixel.
class DirectField {
 public:
  /// The numbers of pixels per thread that there are kernels for, in rising order.
  static std::vector<int> pixel_counts();
  static int largest_block(int pixels_per_thread);

  explicit DirectField(const Tuning& tuning)
      : pixels_(tuning.pixels_per_thread), block_(tuning.field_block) {}

  /// Queues the kernels on `stream`. The report's timings are left for the caller to fill in.
  KernelReport run(const FieldPass& pass, const Stream& stream, const std::stop_token& stop);

 private:
  int pixels_, block_;
  DeviceArray<float> subtotals_;
};

}  // namespace efield::cuda
