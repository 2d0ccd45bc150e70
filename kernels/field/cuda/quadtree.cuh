// The fast method's quadtree on the device. The tree is implicit: sources are sorted along a Z-order curve,
// so that the sources of any box, at any level, form one contiguous range.
#pragma once

#include "kernels/cuda/runtime.hpp"
#include "kernels/field/cuda/patch.cuh"
#include "kernels/field/fast_method.hpp"

namespace efield::cuda {

struct TreeBox {
  int level, x, y;

  [[nodiscard]] __device__ int side() const { return kLeafSide << level; }

  [[nodiscard]] __device__ TileSource view(const GridSource& source) const {
    const float half = 0.5F * (side() - 1);
    return source.seen_from(x * side() + half, y * side() + half);
  }
};

/// The grid's boxes are numbered level by level from the leaves up, and row by row.
struct TreeShape {
  static constexpr int kMostLevels = 13;
  int leaves_across, leaves_down;
  int root, reach;
  /// The level whose neighbouring boxes a leaf sums exactly. It is the lowest at which `reach` boxes span a
  /// charge's radius.
  int near_level;
  int first_box[kMostLevels + 1];
  /// Where each level's proxy charges begin in the sorted array, after the sources. Zero if there are none.
  int first_proxy[kMostLevels];

  [[nodiscard]] EFIELD_SHARED int across(int level) const { return divide_up(leaves_across, 1 << level); }
  [[nodiscard]] EFIELD_SHARED int down(int level) const { return divide_up(leaves_down, 1 << level); }
  [[nodiscard]] EFIELD_SHARED int boxes() const { return first_box[root + 1]; }
  [[nodiscard]] EFIELD_SHARED int leaves() const { return first_box[1]; }
  [[nodiscard]] __device__ int number(TreeBox box) const {
    return first_box[box.level] + box.y * across(box.level) + box.x;
  }

  [[nodiscard]] __device__ TreeBox box(int number) const {
    int level = 0;
    while (number >= first_box[level + 1]) ++level;
    number -= first_box[level];
    return {level, number % across(level), number / across(level)};
  }

  /// The cells from which a level's boxes take far sources reach this far beyond them, at a reach of one.
  static constexpr int kMargin = 2;
  static constexpr int kProxies = kNodesAcross * kNodesAcross;
  [[nodiscard]] EFIELD_SHARED int cells_across(int level) const { return 2 * (across(level + 1) + kMargin); }
  [[nodiscard]] EFIELD_SHARED int cells_down(int level) const { return 2 * (down(level + 1) + kMargin); }

  /// Where the proxies of a cell with this many sources are, or zero if it has none.
  [[nodiscard]] __device__ int proxies_of(TreeBox cell, int sources) const {
    if (sources <= kProxies || first_proxy[cell.level] == 0) return 0;
    const int x = cell.x + kMargin, y = cell.y + kMargin, width = cells_across(cell.level);
    if (x < 0 || y < 0 || x >= width || y >= cells_down(cell.level)) return 0;
    return first_proxy[cell.level] + (y * width + x) * kProxies;
  }

  /// The Z-order curve covers the root and `reach` root-sized boxes on every side. Three special keys follow
  /// it: for sources beyond the curve (distant), for those beyond it whose ball still touches the root
  /// (engulfing), and for those of zero strength (inert).
  [[nodiscard]] EFIELD_SHARED int key_bits() const { return 2 * (root + 1 + reach) + 1; }
  [[nodiscard]] EFIELD_SHARED unsigned distant_key() const { return 1U << (key_bits() - 1); }
  [[nodiscard]] EFIELD_SHARED unsigned engulfing_key() const { return distant_key() + 1; }
  [[nodiscard]] EFIELD_SHARED unsigned inert_key() const { return distant_key() + 2; }

  [[nodiscard]] __device__ unsigned first_key(TreeBox box) const {
    const int margin = reach << (root - box.level);
    return (spread(box.x + margin) | spread(box.y + margin) << 1) << 2 * box.level;
  }

  [[nodiscard]] __device__ unsigned key(const GridSource& source, float radius2) const {
    if (source.strength == 0) return inert_key();
    const float x = floorf((source.column + 0.5F) / kLeafSide), y = floorf((source.row + 0.5F) / kLeafSide);
    if (fminf(x, y) >= -(reach << root) && fmaxf(x, y) < (reach + 1) << root)
      return first_key({0, static_cast<int>(x), static_cast<int>(y)});
    const TreeBox whole{root, 0, 0};
    return touches_tile(whole.view(source), 0.5F * whole.side(), 0.5F * whole.side(), radius2)
               ? engulfing_key()
               : distant_key();
  }

 private:
  /// Puts a zero before each of the low 16 bits.
  static __device__ unsigned spread(unsigned bits) {
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
  }
};

/// The first index in [low, count) whose value is not below `wanted`, or `count`. The values must be sorted.
template <class T>
__device__ int lower_bound(const T* values, int low, int count, T wanted) {
  while (low < count) {
    const int middle = (low + count) / 2;
    if (values[middle] < wanted) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

/// A range of the sorted array.
struct SourceRange {
  int first, length;

  /// The sources with keys from `low` up to `high`.
  static __device__ SourceRange between(unsigned low, unsigned high, const unsigned* keys, int count) {
    const int first = lower_bound(keys, 0, count, low);
    return {first, lower_bound(keys, first, count, high) - first};
  }

  static __device__ SourceRange in_cell(const TreeShape& tree, TreeBox cell, const unsigned* keys,
                                        int count) {
    const unsigned key = tree.first_key(cell);
    return between(key, key + (1U << 2 * cell.level), keys, count);
  }

  /// What stands for the sources of a cell, as seen from afar: its proxies if it has any.
  static __device__ SourceRange from_afar(const TreeShape& tree, TreeBox cell, const unsigned* keys,
                                          int count) {
    const SourceRange sources = in_cell(tree, cell, keys, count);
    const int proxies = tree.proxies_of(cell, sources.length);
    return proxies == 0 ? sources : SourceRange{proxies, TreeShape::kProxies};
  }
};

/// The sources that one box must sum, as ranges of the sorted array. It lives in shared memory, and a warp
/// fills it.
class SourceRanges {
 public:
  /// Collects the sources that are far from the box but not from its parent or, with `near`, the sources near
  /// the leaf. Returns their number. The whole warp must call it.
  __device__ int gather(const TreeShape& tree, TreeBox box, bool near, const unsigned* keys, int count) {
    const int lane = threadIdx.x % kWarp;
    const int across = near ? 2 * tree.reach + 1 : 4 * tree.reach + 2;
    const bool has_cells = near || (box.level >= tree.near_level && box.level < tree.root);
    const int cells = has_cells ? across * across : 0;
    int total = 0;
    for (int i = lane; i - lane <= cells; i += kWarp) {
      SourceRange range{0, 0};
      if (i < cells) {
        const int up = near ? tree.near_level : 1, scale = near ? 1 : 2;
        const TreeBox cell{near ? up : box.level, scale * ((box.x >> up) - tree.reach) + i % across,
                           scale * ((box.y >> up) - tree.reach) + i / across};
        if (near) {
          range = SourceRange::in_cell(tree, cell, keys, count);
        } else if (max(abs(cell.x - box.x), abs(cell.y - box.y)) > tree.reach) {
          range = SourceRange::from_afar(tree, cell, keys, count);
        }
      } else if (i == cells && (near || box.level == tree.root)) {
        const unsigned key = near ? tree.engulfing_key() : tree.distant_key();
        range = SourceRange::between(key, key + 1, keys, count);
      }
      const auto [from, length] = range;
      int through = length;
      for (int step = 1; step < kWarp; step *= 2) {
        const int before = __shfl_up_sync(kAllLanes, through, step);
        if (lane >= step) through += before;
      }
      ends_[i] = total + through;
      shifts_[i] = from - (total + through - length);
      total += __shfl_sync(kAllLanes, through, kWarp - 1);
    }
    __syncwarp();
    return total;
  }

  /// The index in the sorted array of entry `place` of the list. `range` is a cursor that starts at zero;
  /// successive calls that share it must not decrease `place`.
  [[nodiscard]] __device__ int locate(int place, int& range) const {
    while (place >= ends_[range]) ++range;
    return place + shifts_[range];
  }

 private:
  static constexpr int kMostRanges = 128;  // 10×10 cells at a reach of two, and one more
  int ends_[kMostRanges], shifts_[kMostRanges];
};

}  // namespace efield::cuda
