// Each thread block computes one tile of pixels. There are only hundreds of extended sources, so one level of
// interpolation is enough: far sources are summed at the tile's Chebyshev nodes, near ones at its pixels.
#include <algorithm>
#include <cfloat>

#include "kernels/field/cuda/extended_field.hpp"
#include "kernels/field/cuda/float_panel.cuh"
#include "kernels/field/fast_method.hpp"

namespace efield::cuda {
namespace {

constexpr int kTile = 2 * kLeafSide;
constexpr int kBlock = 256;
constexpr int kNodes = kNodesAcross * kNodesAcross;
constexpr int kSlices = kBlock / kNodes;  ///< Groups of warps that share out the far sources.
constexpr int kRowsAtOnce = kBlock / kTile;
constexpr int kPixelsPerThread = kTile / kRowsAtOnce;

constexpr int kStaged = kBlock / 2;  ///< How many sources fit in shared memory at once.

struct Job {
  ExtendedPass pass;
  bool fast;
  bool halves_panels;   ///< Whether each panel is weighted by mirror_weight().
  double panel_length;  ///< The unit of length for panels.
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

/// How a tile sums a source: `near` at every pixel, `far` at the nodes, or `series` at the nodes by a
/// multipole series in single precision. Most of a conductor's strips are far enough for `series`. Panels are
/// in single precision both near and far.
enum class Range : char { near, far, series, near_panel, far_panel, skipped };

/// A strip in pixels relative to the tile's centre, with its strength as a fraction of the largest.
struct alignas(8) FloatStrip {
  float x, y, arm_x, arm_y, h2, strength;
};

struct Tile {
  FloatStrip strips[kStaged];
  PanelTerms<float> panels[kStaged];
  Range ranges[kStaged];
  PlaneSums nodes[kSlices][kNodes];
  float to_pixel[kNodesAcross][kTile];
  double rows[FieldPlanes::kCount][kNodesAcross][kTile];  ///< The nodes, interpolated along each row.
};

__device__ PanelUnits panel_units(const Job& job, Double3 centre) {
  return {centre, job.panel_length, job.pass.largest_strength};
}

__device__ void stage(const Job& job, const ExtendedSource& source, Double3 centre, Tile& tile) {
  const double size = job.pass.grid.pixel_size;
  Range range =
      job.fast && is_far_from(source, centre, kTile * size, job.pass.wire_radius) ? Range::far : Range::near;
  const Double3 at = 1 / size * (source.centre - centre);
  const double h = source.radius / size, distance = std::sqrt(dot(at, at));
  constexpr double kLeastHalfLengths = 8;  // where the series is good to a float's precision
  constexpr double kMostPixels = 1e8;      // where r⁻⁴ still fits in a float
  if (range == Range::far && source.kind == ExtendedSource::Kind::strip &&
      distance > kLeastHalfLengths * h + kTile && distance < kMostPixels) {
    range = Range::series;
    tile.strips[threadIdx.x] = {
        static_cast<float>(at.x),         static_cast<float>(at.y),
        static_cast<float>(source.arm.x), static_cast<float>(source.arm.y),
        static_cast<float>(h * h),        static_cast<float>(source.strength / job.pass.largest_strength)};
  }
  if (is_panel_element(source) && suits_floats(source, kTile * size)) {
    const int weight = job.halves_panels ? mirror_weight(source) : 1;
    range = weight == 0 ? Range::skipped : (range == Range::far ? Range::far_panel : Range::near_panel);
    tile.panels[threadIdx.x] = {source, panel_units(job, centre), 1.0 * weight};
  }
  tile.ranges[threadIdx.x] = range;
}

/// Adds this thread's share of the staged sources that are not near at this thread's node.
__device__ void add_far(const Job& job, const Tile& tile, const ExtendedSource* sources, int count,
                        Double3 centre, PlaneSums& sums) {
  const ExtendedPass& pass = job.pass;
  const double size = pass.grid.pixel_size;
  const int node = threadIdx.x % kNodes;
  const float node_x = kTile * job.nodes[node % kNodesAcross],
              node_y = -kTile * job.nodes[node / kNodesAcross];
  const auto pixel = static_cast<float>(size / job.panel_length);
  float net = 0, potential = 0, ex = 0, ey = 0;
  PanelSum panels;
  for (int i = threadIdx.x / kNodes; i < count; i += kSlices) {
    if (tile.ranges[i] == Range::far)
      sums.add(field_of(sources[i], centre - sources[i].centre + size * Double3{node_x, node_y, 0},
                        pass.wire_radius));
    if (tile.ranges[i] == Range::far_panel) panels.add(tile.panels[i], pixel * node_x, pixel * node_y);
    if (tile.ranges[i] != Range::series) continue;
    const FloatStrip strip = tile.strips[i];
    const float dx = node_x - strip.x, dy = node_y - strip.y;
    const StripSeries<float> unit(dx * strip.arm_x + dy * strip.arm_y, dy * strip.arm_x - dx * strip.arm_y,
                                  strip.h2);
    net += strip.strength;
    potential += strip.strength * unit.potential;
    ex += strip.strength * (unit.along * strip.arm_x - unit.across * strip.arm_y);
    ey += strip.strength * (unit.along * strip.arm_y + unit.across * strip.arm_x);
  }
  sums.add(panels.in_si(panel_units(job, centre)));
  // The series has its zero of potential at one pixel; shift it to one metre, as the line law requires.
  sums.add({pass.largest_strength * (potential - 2 * net * std::log(size)),
            pass.largest_strength / size * Double3{ex, ey, 0}});
}

/// Adds the staged near sources at this thread's pixels.
__device__ void add_near(const Job& job, const Tile& tile, const ExtendedSource* sources, int count,
                         Double3 centre, PlaneSums (&sums)[kPixelsPerThread]) {
  constexpr float kHalf = 0.5F * (kTile - 1);
  const double size = job.pass.grid.pixel_size;
  const auto pixel = static_cast<float>(size / job.panel_length);
  const float right = threadIdx.x % kTile - kHalf, first_up = kHalf - threadIdx.x / kTile;
#pragma unroll 1
  for (int k = 0; k < kPixelsPerThread; ++k) {
    const float up = first_up - k * kRowsAtOnce;
    PanelSum panels;
    for (int i = 0; i < count; ++i) {
      if (tile.ranges[i] == Range::near_panel) panels.add(tile.panels[i], pixel * right, pixel * up);
      if (tile.ranges[i] == Range::near)
        sums[k].add(field_of(sources[i], centre - sources[i].centre + size * Double3{right, up, 0},
                             job.pass.wire_radius));
    }
    sums[k].add(panels.in_si(panel_units(job, centre)));
  }
}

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
  const Double3 centre = pass.centre_of(left, top, kTile);
  tile.to_pixel[first_row][column] = job.to_pixel[first_row][column];

  PlaneSums at_node{}, at_pixels[kPixelsPerThread]{};
  for (int start = 0; start < pass.count; start += kStaged) {
    const int count = min(kStaged, pass.count - start);
    const ExtendedSource* sources = pass.sources + start;
    __syncthreads();
    const bool stages = static_cast<int>(threadIdx.x) < count;
    if (stages) stage(job, sources[threadIdx.x], centre, tile);
    const bool any_near = __syncthreads_or(stages && (tile.ranges[threadIdx.x] == Range::near ||
                                                      tile.ranges[threadIdx.x] == Range::near_panel)) != 0;
    add_far(job, tile, sources, count, centre, at_node);
    if (any_near) add_near(job, tile, sources, count, centre, at_pixels);
  }
  tile.nodes[threadIdx.x / kNodes][threadIdx.x % kNodes] = at_node;
  __syncthreads();
  interpolate_rows(tile);
  __syncthreads();
#pragma unroll
  for (int k = 0; k < kPixelsPerThread; ++k)
    store_pixel(job, tile, left, top, first_row + k * kRowsAtOnce, at_pixels[k]);
}

__global__ void mask_metal_pixels(const __grid_constant__ Job job) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  for (int row = blockIdx.y; row < job.pass.grid.height && column < job.pass.grid.width; row += gridDim.y)
    job.pass.mask_metal(column, row, job.planes);
}

/// Sets the interpolation weights from a tile's nodes to its pixels, by composing the parent-to-child and
/// leaf-to-pixel weights.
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
  Job job{pass,
          fast,
          pass.grid.anchor.z == 0 && pass.on_host->has_mirrored_panels(),
          pass.on_host->panels().units().length,
          0,
          planes};
  set_weights(job);
  const int across = divide_up(pass.grid.width, kTile), down = divide_up(pass.grid.height, kTile);
  const double pair_cost = 32 * double_precision_slowdown();  // closed forms have roots and logarithms
  const double row_pairs = pair_cost * pass.count * across * (fast ? 2 * kNodes : kTile * kTile);
  const int rows = static_cast<int>(std::clamp(pairs_per_launch() / row_pairs, 1.0, 1.0 * down));
  for (; pass.largest_strength > 0 && job.first_tile_row < down && !stop.stop_requested();
       job.first_tile_row += rows) {
    if (job.first_tile_row > 0) stream.wait();  // so that a stop need not wait for a queue of launches
    stream.launch(add_extended_tiles, dim3(across, std::min(rows, down - job.first_tile_row)), kBlock, job);
  }
  if (pass.metal.exists())
    stream.launch(mask_metal_pixels, dim3(divide_up(pass.grid.width, kBlock), down), kBlock, job);
}

}  // namespace efield::cuda
