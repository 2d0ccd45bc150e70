#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/multipole/tree.hpp"

namespace efield::multipole {

/// Builds a Tree with its multipoles in host memory, which it owns and uses again.
class CpuTree {
 public:
  /// There must be a charge. The result is valid until the next call.
  const Tree& build(std::span<const PointSource> charges, double radius, ForceLaw law);

 private:
  struct Level {
    std::vector<int> first, parent;
    std::vector<Sphere> spheres;
    std::vector<BoundingBox> boxes;
    std::vector<SlotGroup> multipoles, locals;
    unsigned long long total_charge = 0;
  };
  struct Keyed {
    std::uint64_t key;
    int index;
  };

  void sort(std::span<const PointSource> charges);
  void cut_into_levels();

  Tree tree_{};
  std::vector<Keyed> unsorted_, keyed_;
  std::vector<std::uint64_t> keys_;
  std::vector<PointSource> sorted_;
  std::vector<int> index_;
  std::vector<std::uint8_t> levels_begun_;
  std::array<std::vector<float>, 4> columns_;
  std::array<Level, kMostLevels> levels_;
  std::vector<FloatSample> results_;
};

}  // namespace efield::multipole
