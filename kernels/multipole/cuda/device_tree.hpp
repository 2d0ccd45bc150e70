#pragma once

#include <array>
#include <cstdint>

#include "kernels/cuda/runtime.hpp"
#include "kernels/multipole/tree.hpp"

namespace efield::multipole {

/// Builds a Tree with its multipoles in device memory, which it owns and uses again.
class DeviceTree {
 public:
  /// `charges` is in device memory, and not empty. The result is valid until the next call, for work on the
  /// same stream.
  const Tree& build(std::span<const PointSource> charges, double radius, ForceLaw law,
                    const cuda::Stream& stream);

 private:
  struct Level {
    cuda::DeviceArray<int> first, parent;
    cuda::DeviceArray<Sphere> spheres;
    cuda::DeviceArray<BoundingBox> boxes;
    cuda::DeviceArray<SlotGroup> multipoles, locals;
  };

  ChargeStatistics statistics_of(std::span<const PointSource> charges, const cuda::Stream& stream);
  /// Returns the sorted keys.
  const std::uint64_t* sort(std::span<const PointSource> charges, const cuda::Stream& stream);
  void cut_into_levels(const std::uint64_t* keys, const cuda::Stream& stream);

  Tree tree_{};
  cuda::DeviceArray<ChargeStatistics> statistics_;
  cuda::DeviceArray<std::uint64_t> keys_;
  cuda::DeviceArray<int> index_, node_counts_;
  cuda::DeviceArray<unsigned long long> total_charges_;
  cuda::DeviceArray<PointSource> sorted_;
  cuda::DeviceArray<std::uint8_t> levels_begun_;
  cuda::DeviceArray<float> columns_;
  cuda::DeviceArray<FloatSample> results_;
  cuda::DeviceArray<std::byte> scratch_;
  std::array<Level, kMostLevels> levels_;
};

}  // namespace efield::multipole
