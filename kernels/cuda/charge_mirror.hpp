#pragma once

#include "kernels/cuda/device_charges.hpp"

namespace efield::cuda {

/// Keeps a copy of the host's sources on the device. Dragging one of a million charges uploads one block.
class ChargeMirror {
 public:
  /// Uploads the blocks that have changed. The returned span is valid until the next call.
  ChargeSpan update(const PointSources& points, const Stream& stream);

 private:
  PointSources mirrored_;
  DeviceArray<DeviceCharge> array_;
};

}  // namespace efield::cuda
