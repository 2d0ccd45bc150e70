#pragma once

#include <optional>
#include <stop_token>

#include "kernels/cuda/runtime.hpp"
#include "kernels/field/fast_method.hpp"
#include "kernels/field/pixel_maths.hpp"

namespace efield::cuda {

/// The fast method at every pixel. It keeps its memory between calls, and nothing else.
class FastField {
 public:
  /// Reports all but the time. Gives up, with no report, on a long job that the direct sum would do as well.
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
