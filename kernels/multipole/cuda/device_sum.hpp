#pragma once

#include <stop_token>
#include <vector>

#include "kernels/multipole/cuda/device_tree.hpp"

namespace efield::multipole {

struct InteractionLists;
struct LevelJob;

/// The field that charges make at each other, by the fast multipole method on the device.
class DeviceSum {
 public:
  /// Queues the sum on `stream`. `charges` is in device memory, and not empty. The tree, with its results, is
  /// valid until the next call. After a stop request the results are invalid.
  const Tree& sum(std::span<const PointSource> charges, double radius, ForceLaw law, Output output,
                  const cuda::Stream& stream, const std::stop_token& stop);

  /// The occupancy and registers of the kernel that translates multipoles.
  [[nodiscard]] static KernelReport describe(Geometry geometry);

 private:
  struct ListMemory {
    cuda::DeviceArray<std::int64_t> offsets;
    cuda::DeviceArray<int> near_counts, child_candidates, entries;
    InteractionLists reserve(int nodes);
  };
  /// Where a part of a level begins.
  struct Cut {
    int node;
    std::int64_t offset;
  };

  /// Lays out the level's lists, and cuts it into parts that each take one launch. The last cut is its end.
  std::vector<Cut> plan_level(const LevelJob& job, const cuda::Stream& stream);

  DeviceTree builder_;
  std::array<ListMemory, 2> lists_;  ///< For the even levels and the odd ones.
  cuda::DeviceArray<std::byte> scratch_;
};

}  // namespace efield::multipole
