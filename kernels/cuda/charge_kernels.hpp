// The kernels that read charges in SI and double precision.
#pragma once

#include <vector>

#include "kernels/cuda/device_charges.hpp"
#include "kernels/field/pixel_frame.hpp"

namespace efield::cuda {

/// Converts charges to pixel units on the device, by running PixelFrame::count() and then convert() on each.
class PixelConverter {
 public:
  /// The returned pass refers to device memory that is valid until the next call.
  FieldPass convert(ChargeSpan charges, const PixelFrame& frame, float* planes, const Stream& stream);

 private:
  DeviceArray<SourceStatistics> partials_;
  DeviceArray<GridSource> converted_;
};

/// Evaluates V and E at arbitrary points by direct summation, in double precision.
class PointSampler {
 public:
  /// Takes `count` samples. If `points` is null, they are taken at the charges from index `first` on, and
  /// each omits that charge's own field. `rules` supplies only the force law and the radius.
  std::vector<FieldSample> sample(ChargeSpan charges, const Sources& rules, const Double3* points,
                                  std::size_t first, std::size_t count, const Stream& stream);

 private:
  DeviceArray<Double3> points_;
  DeviceArray<FieldSample> samples_;
};

}  // namespace efield::cuda
