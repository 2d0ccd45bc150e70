#pragma once

#include "kernels/field/pixel_maths.hpp"

namespace efield::cuda {

inline constexpr unsigned kAllLanes = ~0U;

__device__ __forceinline__ TileSource inert_source() { return {0, 0, 1, 0}; }

/// The terms of one source that are constant along a row of points: dy² + dz², and strength × dy.
struct alignas(8) RowTerms {
  float rest2, weighted_down;

  static __device__ __forceinline__ RowTerms of(TileSource source, float row) {
    const float down = row - source.row;
    return {fmaf(down, down, source.height2), source.strength * down};
  }
};

/// One thread's small lattice of points, with their sums. Offsets are shared along rows and columns, which
/// leaves seven instructions for each pair.
template <int kColumns, int kRows>
struct Patch {
  float column[kColumns];
  PixelField sums[kRows][kColumns];

  template <class Law, bool kNear>
  __device__ __forceinline__ void add(float source_column, float strength, const RowTerms (&rows)[kRows],
                                      float radius2) {
    float across[kColumns], weighted_across[kColumns];
#pragma unroll
    for (int c = 0; c < kColumns; ++c) {
      across[c] = column[c] - source_column;
      weighted_across[c] = strength * across[c];
    }
    // Of the loop orders that were timed, this one gives the best instruction scheduling.
    UnitField<float> units[kRows][kColumns];
    for_each([&](int r, int c, PixelField&) {
      const float r2 = fmaf(across[c], across[c], rows[r].rest2);
      units[r][c] = kNear ? Law::anywhere(r2, radius2) : Law::outside(r2);
    });
    for_each([&](int r, int c, PixelField& sum) {
      sum.potential = fmaf(strength, units[r][c].potential, sum.potential);
    });
    for_each([&](int r, int c, PixelField& sum) {
      sum.x = fmaf(weighted_across[c], units[r][c].field, sum.x);
      sum.y = fmaf(rows[r].weighted_down, units[r][c].field, sum.y);
    });
  }

  /// Calls `visit` with each point's row, column and sums.
  template <class Visit>
  __device__ __forceinline__ void for_each(const Visit& visit) {
#pragma unroll
    for (int c = 0; c < kColumns; ++c) {
#pragma unroll
      for (int r = 0; r < kRows; ++r) visit(r, c, sums[r][c]);
    }
  }
};

__device__ __forceinline__ PixelField operator+(PixelField a, PixelField b) {
  return {a.potential + b.potential, a.x + b.x, a.y + b.y};
}

/// Sums in memory, as three planes `plane` floats apart.
struct StoredSums {
  float* at;
  int plane;

  [[nodiscard]] __device__ __forceinline__ PixelField get(int i) const {
    return {at[i], at[plane + i], at[2 * plane + i]};
  }

  __device__ __forceinline__ void set(int i, PixelField value) const {
    at[i] = value.potential;
    at[plane + i] = value.x;
    at[2 * plane + i] = value.y;
  }
};

}  // namespace efield::cuda
