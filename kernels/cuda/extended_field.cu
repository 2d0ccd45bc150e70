// A block serves a tile of pixels. Extended sources come by the hundred, so one level of interpolation is
// enough: far ones are summed at the tile's Chebyshev nodes, and near ones at its pixels.
#include <algorithm>
#include <cfloat>

#include "kernels/cuda/extended_field.hpp"
#include "kernels/fast_method.hpp"

namespace efield::cuda {
namespace {

constexpr int kTile = 2 * kLeafSide;
constexpr int kBlock = 256;
constexpr int kNodes = kNodesAcross * kNodesAcross;
constexpr int kSlices = kBlock / kNodes;  ///< Groups of warps that share out the far sources.
constexpr int kRowsAtOnce = kBlock / kTile;
constexpr int kPixelsPerThread = kTile / kRowsAtOnce;

struct Job {
  ExtendedPass pass;
  bool fast;
  int first_tile_row;
  float* planes;
  float nodes[kNodesAcross];
  float to_pixel[kNodesAcross][kTile];
};

struct PlaneSums {
  double planes[FieldPlanes::kCount];

  __device__ void add(const FieldSample& sample) {
    planes[0] += sample.potential, planes[1] += sample.field.x, planes[2] += sample.field.y;
  }
};

struct Tile {
  ExtendedSource sources[kBlock];
  bool far[kBlock];
  PlaneSums nodes[kSlices][kNodes];
  float to_pixel[kNodesAcross][kTile];
  double rows[FieldPlanes::kCount][kNodesAcross][kTile];  ///< The nodes, interpolated along each row.
};

__device__ void interpolate_rows(Tile& tile) {
  const int column = threadIdx.x % kTile, row = threadIdx.x / kTile;
  static_assert(kRowsAtOnce == kNodesAcross);
  for (int plane = 0; plane < FieldPlanes::kCount; ++plane) {
    double sum = 0;
    for (int node = 0; node < kNodesAcross; ++node) {
      for (const auto& slice : tile.nodes)
        sum += tile.to_pixel[node][column] * slice[row * kNodesAcross + node].planes[plane];
    }
    tile.rows[plane][row][column] = sum;
  }
}

__device__ void store_pixel(const Job& job, const Tile& tile, int left, int top, int row,
                            const PlaneSums& near) {
  const PixelGrid& grid = job.pass.grid;
  const int column = threadIdx.x % kTile;
  if (left + column >= grid.width || top + row >= grid.height) return;
#pragma unroll
  for (int plane = 0; plane < FieldPlanes::kCount; ++plane) {
    float& out =
        job.planes[(static_cast<long long>(plane) * grid.height + top + row) * grid.width + left + column];
    double sum = out + near.planes[plane];
    for (int node = 0; node < kNodesAcross; ++node)
      sum += tile.to_pixel[node][row] * tile.rows[plane][node][column];
    out = static_cast<float>(clamp_magnitude<double>(sum, FLT_MAX));
  }
}

__global__ void __launch_bounds__(kBlock) add_extended_tiles(const __grid_constant__ Job job) {
  // Shared variables may not have constructors.
  __shared__ __align__(8) char memory[sizeof(Tile)];
  Tile& tile = *reinterpret_cast<Tile*>(memory);
  const ExtendedPass& pass = job.pass;
  const int left = blockIdx.x * kTile, top = (job.first_tile_row + blockIdx.y) * kTile;
  const int column = threadIdx.x % kTile, first_row = threadIdx.x / kTile;
  const int node = threadIdx.x % kNodes, slice = threadIdx.x / kNodes;
  const Double3 centre = pass.centre_of(left, top, kTile);
  const double size = pass.grid.pixel_size;
  const Double3 to_node =
      kTile * size * Double3{job.nodes[node % kNodesAcross], -job.nodes[node / kNodesAcross], 0};
  tile.to_pixel[first_row][column] = job.to_pixel[first_row][column];

  PlaneSums at_node{}, at_pixels[kPixelsPerThread]{};
  for (int start = 0; start < pass.count; start += kBlock) {
    const int count = min(kBlock, pass.count - start);
    __syncthreads();
    if (static_cast<int>(threadIdx.x) < count) {
      tile.sources[threadIdx.x] = pass.sources[start + threadIdx.x];
      tile.far[threadIdx.x] =
          job.fast && tile.sources[threadIdx.x].is_far(centre, kTile * size, pass.thickness);
    }
    __syncthreads();
    for (int i = slice; i < count; i += kSlices) {
      if (tile.far[i])
        at_node.add(field_of(tile.sources[i], centre - tile.sources[i].centre + to_node, pass.thickness));
    }
    for (int i = 0; i < count; ++i) {
      if (tile.far[i]) continue;
#pragma unroll
      for (int k = 0; k < kPixelsPerThread; ++k) {
        constexpr double kHalf = 0.5 * (kTile - 1);
        const Double3 to_pixel = size * Double3{column - kHalf, kHalf - (first_row + k * kRowsAtOnce), 0};
        at_pixels[k].add(
            field_of(tile.sources[i], centre - tile.sources[i].centre + to_pixel, pass.thickness));
      }
    }
  }
  tile.nodes[slice][node] = at_node;
  __syncthreads();
  interpolate_rows(tile);
  __syncthreads();
#pragma unroll
  for (int k = 0; k < kPixelsPerThread; ++k)
    store_pixel(job, tile, left, top, first_row + k * kRowsAtOnce, at_pixels[k]);
}

/// From a box's nodes to those of its halves, which are leaves, and on to their pixels.
void set_weights(Job& job) {
  const Interpolation& table = chebyshev_interpolation();
  for (int from = 0; from < kNodesAcross; ++from) {
    job.nodes[from] = table.nodes[from];
    for (int to = 0; to < kTile; ++to) {
      double weight = 0;
      for (int via = 0; via < kNodesAcross; ++via)
        weight += double{table.to_child[to / kLeafSide][from][via]} * table.to_pixel[via][to % kLeafSide];
      job.to_pixel[from][to] = static_cast<float>(weight);
    }
  }
}

}  // namespace

void ExtendedField::add(ExtendedPass pass, bool fast, float* planes, const Stream& stream,
                        const std::stop_token& stop) {
  if (pass.count == 0) return;
  pass.sources = sources_.assign({pass.sources, pass.sources + pass.count}, stream);
  Job job{pass, fast, 0, planes};
  set_weights(job);
  const int across = divide_up(pass.grid.width, kTile), down = divide_up(pass.grid.height, kTile);
  constexpr double kSlowdown = 64;  // per pair, in double precision; a consumer card takes 16 times as long
  const double row_pairs = kSlowdown * pass.count * across * (fast ? 2 * kNodes : kTile * kTile);
  const int rows = static_cast<int>(std::clamp(pairs_per_launch() / row_pairs, 1.0, 1.0 * down));
  for (; job.first_tile_row < down && !stop.stop_requested(); job.first_tile_row += rows) {
    if (job.first_tile_row > 0) stream.wait();  // so that a stop need not wait for a queue of launches
    stream.launch(add_extended_tiles, dim3(across, std::min(rows, down - job.first_tile_row)), kBlock, job);
  }
}

}  // namespace efield::cuda
