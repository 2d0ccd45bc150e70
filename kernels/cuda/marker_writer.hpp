#pragma once

#include "kernels/cuda/device_charges.hpp"
#include "kernels/markers.hpp"

namespace efield::cuda {

/// Turns charges on the device into markers there.
class MarkerWriter {
 public:
  [[nodiscard]] const Stream& stream() const { return stream_; }

  /// Fills all of `markers`, which is device memory: with those that the rule draws, in order, and then with
  /// invisible ones. Returns when that is done.
  void write(const DeviceCharges& charges, const MarkerRule& rule, std::span<PackedMarker> markers);

 private:
  Stream stream_;
  DeviceArray<unsigned> chosen_;
  DeviceArray<std::byte> scratch_;
};

}  // namespace efield::cuda
