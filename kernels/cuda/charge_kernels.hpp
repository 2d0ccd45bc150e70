// The kernels that read charges in SI and double precision.
#pragma once

#include <vector>

#include "kernels/cuda/device_charges.hpp"
#include "kernels/field/pixel_frame.hpp"

namespace efield::cuda {

/// Runs a PixelFrame's two sweeps on the device.
class PixelConverter {
 public:
  /// The pass reads memory that is valid until the next call.
  FieldPass convert(ChargeSpan charges, const PixelFrame& frame, float* planes, const Stream& stream);

 private:
  DeviceArray<SourceStatistics> partials_;
  DeviceArray<GridSource> converted_;
};

/// The direct sum at single points.
class PointSampler {
 public:
  /// With no `points`, the samples are taken at the charges from `first` on, each of which then leaves itself
  /// out.
  std::vector<FieldSample> sample(ChargeSpan charges, const Sources& rules, const Double3* points,
                                  std::size_t first, std::size_t count, const Stream& stream);

 private:
  DeviceArray<Double3> points_;
  DeviceArray<FieldSample> samples_;
};

}  // namespace efield::cuda
