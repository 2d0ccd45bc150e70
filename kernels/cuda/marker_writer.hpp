#pragma once

#include "kernels/cuda/device_charges.hpp"
#include "kernels/markers.hpp"

namespace efield::cuda {

/// Builds markers from charges, entirely in device memory.
class MarkerWriter {
 public:
  [[nodiscard]] const Stream& stream() const { return stream_; }

  /// Fills `markers`, which is device memory, with the markers that `rule` selects, in order, and pads the
  /// rest with invisible markers. Blocks until the kernel has finished.
  void write(const DeviceCharges& charges, const MarkerRule& rule, std::span<PackedMarker> markers);

 private:
  Stream stream_;
  DeviceArray<unsigned> chosen_;
  DeviceArray<std::byte> scratch_;
};

}  // namespace efield::cuda
