#pragma once

#include <optional>
#include <stop_token>

#include "kernels/cuda/runtime.hpp"
#include "kernels/field/fast_method.hpp"
#include "kernels/field/pixel_maths.hpp"

namespace efield::cuda {

/// Evaluates every pixel by the fast method. It reuses its allocations between calls, but caches no results.
class FastField {
 public:
  /// Queues the kernels on `stream`. The report's timings are left for the caller to fill in. Returns
  /// nullopt, with the planes unwritten, for a long job on which the direct sum would be about as fast.
  std::optional<KernelReport> run(const FieldPass& pass, const Stream& stream, const std::stop_token& stop);

 private:
  struct Job;
  void sort_sources(Job& job, const Stream& stream);
  double plan_parts(Job& job, const Stream& stream);

  DeviceArray<Interpolation> table_;
  DeviceArray<unsigned> keys_, order_;
  DeviceArray<GridSource> sorted_;
  DeviceArray<int> lengths_, first_parts_;
  DeviceArray<unsigned long long> totals_;
  DeviceArray<float> far_parts_, near_parts_, nodes_;
  DeviceArray<std::byte> scratch_;
};

}  // namespace efield::cuda
