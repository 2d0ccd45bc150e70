#pragma once

#include <span>

#include "kernels/cuda/runtime.hpp"
#include "kernels/sources.hpp"

namespace efield::cuda {

struct DeviceCharge {
  PointSource source;
  float sign = 0;  ///< The sign of q, for drawing markers. A test charge has a sign but zero strength.
};

/// Points into device memory.
using ChargeSpan = std::span<const DeviceCharge>;

/// Every charge of a scene at one instant, in the scene's order.
class DeviceCharges {
 public:
  explicit DeviceCharges(std::size_t count) : count_(count) { array_.reserve(count); }

  [[nodiscard]] ChargeSpan span() const { return {array_.get(), count_}; }
  [[nodiscard]] DeviceCharge* data() { return array_.get(); }

 private:
  DeviceArray<DeviceCharge> array_;
  std::size_t count_;
};

}  // namespace efield::cuda
