#include "kernels/cuda/field_kernel.hpp"

#include <cub/block/block_reduce.cuh>

#include "kernels/cuda/runtime.hpp"
#include "kernels/pixel_maths.hpp"

namespace efield::cuda {
namespace {

/// One thread's pixels. Columns are a block's width apart, so that a warp's stores are contiguous.
template <int kColumns, int kRows>
struct Patch {
  float column[kColumns], row[kRows];  // relative to the tile's centre

  // Offsets are shared along rows and columns, which leaves seven instructions for each pair.
  template <class Law, bool kNear>
  __device__ __forceinline__ void add(TileSource source, float radius2,
                                      PixelField (&sums)[kRows][kColumns]) const {
    float across[kColumns], weighted_across[kColumns];
#pragma unroll
    for (int c = 0; c < kColumns; ++c) {
      across[c] = column[c] - source.column;
      weighted_across[c] = source.strength * across[c];
    }
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      const float down = row[r] - source.row;
      const float weighted_down = source.strength * down;
      const float rest2 = fmaf(down, down, source.height2);
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        const float r2 = fmaf(across[c], across[c], rest2);
        const Influence<float> unit = kNear ? Law::anywhere(r2, radius2) : Law::outside(r2);
        PixelField& sum = sums[r][c];
        sum.potential = fmaf(source.strength, unit.potential, sum.potential);
        sum.x = fmaf(weighted_across[c], unit.field, sum.x);
        sum.y = fmaf(weighted_down, unit.field, sum.y);
      }
    }
  }
};

/// A block of sources relative to the tile. Those whose ball touches it are set aside in `near`, with a
/// bit in `near_bits` and an inert stand-in in `far`, so that the main loop has no branch and no radius.
struct Stage {
  TileSource far[kSourcesPerBlock];
  TileSource near[kSourcesPerBlock];
  unsigned near_bits[kSourcesPerBlock / kWarp];
};

template <class Law, int kColumns, int kRows>
__global__ void field_kernel(const FieldPass pass) {
  __shared__ Stage stage;
  constexpr int kUnroll = 4;
  constexpr int kTileWidth = kTileThreadsAcross * kColumns;
  const int tile_height = blockDim.y * kRows;
  const int left = blockIdx.x * kTileWidth;
  const int top = blockIdx.y * tile_height;
  const float half_width = 0.5F * kTileWidth;
  const float half_height = 0.5F * tile_height;
  const int thread = threadIdx.y * kTileThreadsAcross + threadIdx.x;
  const int threads = blockDim.y * kTileThreadsAcross;

  Patch<kColumns, kRows> patch;
#pragma unroll
  for (int c = 0; c < kColumns; ++c) patch.column[c] = c * kTileThreadsAcross + threadIdx.x - half_width;
#pragma unroll
  for (int r = 0; r < kRows; ++r) patch.row[r] = threadIdx.y * kRows + r - half_height;

  PixelField totals[kRows][kColumns];
  for (int start = 0; start < pass.count; start += kSourcesPerBlock) {
    const int count = min(kSourcesPerBlock, pass.count - start);
    const int words = (count + kWarp - 1) / kWarp;
    __syncthreads();
    for (int i = thread; i < words * kWarp; i += threads) {
      constexpr TileSource kInert{0, 0, 1, 0};
      const TileSource source =
          i < count ? pass.sources[start + i].seen_from(left + half_width, top + half_height) : kInert;
      const bool near = i < count && touches_tile(source, half_width, half_height, pass.radius2);
      stage.far[i] = near ? kInert : source;
      stage.near[i] = source;
      const unsigned bits = __ballot_sync(~0U, near);
      if (i % kWarp == 0) stage.near_bits[i / kWarp] = bits;
    }
    __syncthreads();

    PixelField sums[kRows][kColumns];
    for (int i = 0; i < count; i += kUnroll) {
#pragma unroll
      for (int j = 0; j < kUnroll; ++j) patch.template add<Law, false>(stage.far[i + j], 0, sums);
    }
    for (int word = 0; word < words; ++word) {
      for (unsigned bits = stage.near_bits[word]; bits != 0; bits &= bits - 1) {
        patch.template add<Law, true>(stage.near[word * kWarp + __ffs(bits) - 1], pass.radius2, sums);
      }
    }
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
#pragma unroll
      for (int c = 0; c < kColumns; ++c) {
        totals[r][c].potential += sums[r][c].potential;
        totals[r][c].x += sums[r][c].x;
        totals[r][c].y += sums[r][c].y;
      }
    }
  }

#pragma unroll
  for (int r = 0; r < kRows; ++r) {
#pragma unroll
    for (int c = 0; c < kColumns; ++c) {
      const int column = left + c * kTileThreadsAcross + threadIdx.x;
      const int row = top + threadIdx.y * kRows + r;
      if (column < pass.width && row < pass.height) pass.store(column, row, totals[r][c]);
    }
  }
}

template <class Law>
__global__ void sample_points(const PointsPass pass) {
  const Double3 point = pass.points[blockIdx.x];
  FieldSample sum;
  for (int i = threadIdx.x; i < pass.count; i += kPointsBlock) {
    const Double3 offset = point - Double3{pass.x[i], pass.y[i], pass.z[i]};
    const Influence<double> unit = Law::anywhere(dot(offset, offset), pass.radius2);
    sum.potential += pass.strength[i] * unit.potential;
    sum.field = sum.field + pass.strength[i] * unit.field * offset;
  }
  using Reduce = cub::BlockReduce<FieldSample, kPointsBlock>;
  __shared__ typename Reduce::TempStorage storage;
  sum = Reduce(storage).Reduce(sum, [](const FieldSample& a, const FieldSample& b) {
    return FieldSample{a.potential + b.potential, a.field + b.field};
  });
  if (threadIdx.x == 0) pass.samples[blockIdx.x] = sum;
}

template <int kColumns, int kRows>
FieldKernel variant() {
  return {reinterpret_cast<const void*>(&field_kernel<PointLaw, kColumns, kRows>), kColumns, kRows};
}

}  // namespace

std::span<const FieldKernel> field_kernels() {
  static const FieldKernel kKernels[] = {variant<1, 1>(), variant<2, 1>(), variant<2, 2>(), variant<4, 2>(),
                                         variant<4, 4>()};
  return kKernels;
}

const void* points_kernel() { return reinterpret_cast<const void*>(&sample_points<PointLaw>); }

}  // namespace efield::cuda
