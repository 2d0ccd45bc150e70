// The shape of the tree. Charges are sorted along a Z-order curve, on which every cell is one range. Each
// level of the tree cuts that order into the largest cells that hold no more than the level's capacity.
#pragma once

#include <bit>
#include <cstdint>

#include "kernels/multipole/basis.hpp"

namespace efield::multipole {

inline constexpr int kLeafCapacity = 32;
inline constexpr int kMostLevels = 12;

/// Keys are like floating-point numbers, so that a stray charge costs the others no resolution. From the top
/// they hold the signs of the coordinates, an exponent that all share, and the interleaved mantissas. The
/// charges of one exponent form a shell round those of lower exponents.
class ZOrder {
 public:
  ZOrder() = default;
  ZOrder(Geometry geometry, int count)
      : dimensions_(geometry == Geometry::space ? 3 : 2), bits_per_axis_(dimensions_ == 3 ? 18 : 24) {
    constexpr int kChildrenOfRoot = 32;
    for (int capacity = kLeafCapacity; capacity < count / kChildrenOfRoot; capacity <<= dimensions_)
      ++levels_;
  }

  /// The leaves are level 0, and the last level is one node.
  [[nodiscard]] EFIELD_SHARED int levels() const { return levels_; }
  [[nodiscard]] EFIELD_SHARED int key_bits() const { return mantissa_bits() + kExponentBits + dimensions_; }

  /// The key of a place in the units of a TreeFrame.
  [[nodiscard]] EFIELD_SHARED std::uint64_t key(Double3 place) const {
    const auto size = [](double coordinate) { return std::fabs(static_cast<float>(coordinate)); };
    const float x = size(place.x), y = size(place.y), z = size(place.z);
    const int exponent = bit_width(static_cast<std::uint64_t>(x > y ? (x > z ? x : z) : (y > z ? y : z)));
    const float scale = static_cast<float>(1 << bits_per_axis_) / static_cast<float>(1ULL << exponent);
    const auto mantissa = [&](float coordinate) {
      return spread(static_cast<std::uint32_t>(coordinate * scale));
    };
    const std::uint64_t signs = (place.x < 0 ? 1U : 0U) | (place.y < 0 ? 2U : 0U) | (place.z < 0 ? 4U : 0U);
    return (signs << kExponentBits | exponent) << mantissa_bits() | mantissa(x) | mantissa(y) << 1 |
           mantissa(z) << 2;
  }

  /// On how many levels, from the leaves up, a node begins at charge `i` of the sorted `keys`.
  [[nodiscard]] EFIELD_SHARED int levels_begun_at(const std::uint64_t* keys, int count, int i) const {
    if (i == 0) return levels_;
    const int weight = weight_of_cut(keys, count, i);
    int begun = 0;
    while (begun < levels_ - 1 && weight > kLeafCapacity << begun * dimensions_) ++begun;
    return begun;
  }

 private:
  static constexpr int kExponentBits = 6;

  [[nodiscard]] EFIELD_SHARED int mantissa_bits() const { return dimensions_ * bits_per_axis_; }

  static EFIELD_SHARED int bit_width(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
    return 64 - __clzll(bits);
#else
    return 64 - std::countl_zero(bits);
#endif
  }

  /// Leaves room for the other axes after each bit.
  [[nodiscard]] EFIELD_SHARED std::uint64_t spread(std::uint64_t bits) const {
    const bool three = dimensions_ == 3;
    bits = three ? (bits | bits << 32) & 0x001F00000000FFFFULL : (bits | bits << 16) & 0x0000FFFF0000FFFFULL;
    bits = three ? (bits | bits << 16) & 0x001F0000FF0000FFULL : (bits | bits << 8) & 0x00FF00FF00FF00FFULL;
    bits = three ? (bits | bits << 8) & 0x100F00F00F00F00FULL : (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FULL;
    bits = three ? (bits | bits << 4) & 0x10C30C30C30C30C3ULL : (bits | bits << 2) & 0x3333333333333333ULL;
    return three ? (bits | bits << 2) & 0x1249249249249249ULL : (bits | bits << 1) & 0x5555555555555555ULL;
  }

  /// The first index in [first, end) whose key is not below `key`, or `end`.
  static EFIELD_SHARED int lower_bound(const std::uint64_t* keys, int first, int end, std::uint64_t key) {
    while (first < end) {
      const int middle = (first + end) / 2;
      keys[middle] < key ? first = middle + 1 : end = middle;
    }
    return first;
  }

  /// The number of keys in [low, high], a range that holds key `i`. It may give zero for up to `few`.
  static EFIELD_SHARED int count_between(const std::uint64_t* keys, int count, int i, std::uint64_t low,
                                         std::uint64_t high, int few) {
    const int before = i - few / 2 - 1, after = i + few / 2;
    if ((before < 0 || keys[before] < low) && (after >= count || keys[after] > high)) return 0;
    return lower_bound(keys, i, count, high + 1) - lower_bound(keys, 0, i, low);
  }

  /// A level is cut before charge `i` if this exceeds its capacity. As a rule it is the number of charges in
  /// the smallest cell that holds both that charge and the one before.
  [[nodiscard]] EFIELD_SHARED int weight_of_cut(const std::uint64_t* keys, int count, int i) const {
    const std::uint64_t key = keys[i];
    const auto ones = [](int bits) { return (std::uint64_t{1} << bits) - 1; };
    const int bits = bit_width(key ^ keys[i - 1]);
    if (bits > mantissa_bits()) return INT32_MAX;  // between two shells
    const int in_cell = count_between(keys, count, i, key & ~ones(bits), key | ones(bits), kLeafCapacity);
    if (bits == 0) {
      // Charges with equal keys are halved by their order.
      const int rank = in_cell == 0 ? 0 : i - lower_bound(keys, 0, i, key);
      return 2 * (rank & -rank) < in_cell ? 2 * (rank & -rank) : in_cell;
    }
    // A wide, sparse node beside a dense cloud would be near to every charge in that cloud. So a cell also
    // counts as if it had half the density of the cell twice as wide that holds it.
    const int wider = bits + dimensions_, share = 2 << dimensions_;
    const bool in_shell = wider <= mantissa_bits();
    const int around =
        count_between(keys, count, i, key & ~ones(in_shell ? wider : mantissa_bits() + kExponentBits),
                      key | ones(in_shell ? wider : mantissa_bits()), share * kLeafCapacity);
    return in_cell > around / share ? in_cell : around / share;
  }

  int dimensions_ = 3, bits_per_axis_ = 0;
  int levels_ = 2;
};

}  // namespace efield::multipole
