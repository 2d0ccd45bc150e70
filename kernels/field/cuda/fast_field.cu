// Each box has a list of far sources, and each leaf also has a list of near sources. Lists are cut into parts
// of bounded length, one warp per part, so clustered charges load the GPU as evenly as scattered ones. The
// parts are then added in a fixed order rather than atomically, which makes the result reproducible.
#include "kernels/field/cuda/fast_field.hpp"

#include <algorithm>
#include <array>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "kernels/field/cuda/proxy_charges.cuh"

namespace efield::cuda {
namespace {

constexpr int kWarpsPerBlock = 4;
constexpr int kBlock = kWarpsPerBlock * kWarp;
constexpr int kPlanes = FieldPlanes::kCount;
constexpr int kNodes = kNodesAcross * kNodesAcross, kLeafPixels = kLeafSide * kLeafSide;

/// One family of source lists: the far lists of all boxes, or the near lists of all leaves.
struct Lists {
  int count;
  int* lengths;
  int* first_part;  ///< The index of each list's first part, followed by the total number of parts.
  unsigned long long* total_length;
  int part_length, most_parts;
  float* parts;
};

struct TreeJob {
  FieldPass pass;
  TreeShape tree;
  const Interpolation* table;
  unsigned *keys, *order;
  GridSource* sorted;
  Lists lists[2];  ///< Far, then near.
  float* nodes;
  int near, first;  ///< Which lists a launch is for, and its first part or box.
};

__global__ void make_keys(const __grid_constant__ TreeJob job) {
  const int i = blockIdx.x * kBlock + threadIdx.x;
  if (i >= job.pass.count) return;
  job.keys[i] = job.tree.key(job.pass.sources[i], job.pass.radius2);
  job.order[i] = i;
}

__global__ void reorder(const __grid_constant__ TreeJob job) {
  const int i = blockIdx.x * kBlock + threadIdx.x;
  if (i < job.pass.count) job.sorted[i] = job.pass.sources[job.order[i]];
}

__global__ void measure_lists(const __grid_constant__ TreeJob job) {
  __shared__ SourceRanges ranges[kWarpsPerBlock];
  const bool near = blockIdx.y == 1;
  const Lists& lists = job.lists[near];
  const int list = blockIdx.x * kWarpsPerBlock + threadIdx.x / kWarp;
  if (list >= lists.count) return;
  const int length =
      ranges[threadIdx.x / kWarp].gather(job.tree, job.tree.box(list), near, job.keys, job.pass.count);
  if (threadIdx.x % kWarp != 0) return;
  lists.lengths[list] = length;
  if (length > 0) atomicAdd(lists.total_length, length);
}

__global__ void count_parts(const __grid_constant__ TreeJob job) {
  const Lists& lists = job.lists[job.near];
  const int list = blockIdx.x * kBlock + threadIdx.x;
  if (list <= lists.count)
    lists.first_part[list] = list < lists.count ? divide_up(lists.lengths[list], lists.part_length) : 0;
}

/// Each warp sums one part. A thread holds 4×4 of the box's points, so a warp forms several slices that each
/// cover the whole box. The sources are divided among the slices.
template <class Law, bool kNear>
__global__ void __launch_bounds__(kBlock, 4) sum_parts(const __grid_constant__ TreeJob job) {
  constexpr int kSide = kNear ? kLeafSide : kNodesAcross, kPatch = 4;
  constexpr int kAcross = kSide / kPatch, kSlice = kAcross * kAcross, kSlices = kWarp / kSlice;
  __shared__ SourceRanges all_ranges[kWarpsPerBlock];
  __shared__ TileSource stages[kWarpsPerBlock][kWarp];
  SourceRanges& ranges = all_ranges[threadIdx.x / kWarp];
  TileSource* stage = stages[threadIdx.x / kWarp];

  const Lists& lists = job.lists[kNear];
  const int part = job.first + blockIdx.x * kWarpsPerBlock + threadIdx.x / kWarp;
  if (part >= lists.first_part[lists.count]) return;
  const int list = lower_bound(lists.first_part, 0, lists.count, part + 1) - 1;
  const TreeBox box = job.tree.box(list);
  const int start = (part - lists.first_part[list]) * lists.part_length;
  const int end =
      min(start + lists.part_length, ranges.gather(job.tree, box, kNear, job.keys, job.pass.count));

  const int lane = threadIdx.x % kWarp, x = lane % kAcross, y = lane % kSlice / kAcross;
  const auto place = [&](int i) { return kNear ? i - 0.5F * (kSide - 1) : job.table->nodes[i] * box.side(); };
  Patch<kPatch, kPatch> patch;
  float rows[kPatch];
#pragma unroll
  for (int i = 0; i < kPatch; ++i) patch.column[i] = place(i * kAcross + x), rows[i] = place(i * kAcross + y);

  const StoredSums kept{
      lists.parts + static_cast<std::size_t>(part) * kPlanes * kSide * kSide + y * kSide + x, kSide * kSide};
  for (int next = start, range = 0; next < end;) {
    const bool first = next == start;
    for (const int stop = min(end, next + kSlices * Law::kTermsPerSum); next < stop; next += kWarp) {
      const TileSource loaded =
          next + lane < end ? box.view(job.sorted[ranges.locate(next + lane, range)]) : inert_source();
      __syncwarp();
      stage[lane] = loaded;
      __syncwarp();
      const int count = kNear ? divide_up(min(kWarp, end - next), kSlices) : kSlice;
#pragma unroll 4
      for (int i = 0; i < count; ++i) {
        const TileSource source = stage[i * kSlices + lane / kSlice];
        RowTerms terms[kPatch];
#pragma unroll
        for (int r = 0; r < kPatch; ++r) terms[r] = RowTerms::of(source, rows[r]);
        patch.template add<Law, kNear>(source.column, source.strength, terms, job.pass.radius2);
      }
    }
    patch.for_each([&](int r, int c, PixelField& sum) {
#pragma unroll
      for (int mask = kSlice; mask < kWarp; mask *= 2) {
        sum = sum + PixelField{__shfl_xor_sync(kAllLanes, sum.potential, mask),
                               __shfl_xor_sync(kAllLanes, sum.x, mask),
                               __shfl_xor_sync(kAllLanes, sum.y, mask)};
      }
      const int point = (r * kSide + c) * kAcross;
      if (lane < kSlice) kept.set(point, first ? sum : sum + kept.get(point));
      sum = {};
    });
  }
}

/// Interpolates a box's nodes to this thread's point. The block must have one thread for each of the kSide ×
/// kSide points.
template <int kSide>
__device__ PixelField interpolate(const float* nodes, const float (&across)[kNodesAcross][kSide],
                                  const float (&down)[kNodesAcross][kSide]) {
  __shared__ float along_rows[kPlanes * kNodesAcross][kSide];
  const int column = threadIdx.x % kSide, row = threadIdx.x / kSide;
  for (int line = row; line < kPlanes * kNodesAcross; line += kSide) {
    float sum = 0;
    for (int node = 0; node < kNodesAcross; ++node)
      sum += across[node][column] * nodes[line * kNodesAcross + node];
    along_rows[line][column] = sum;
  }
  __syncthreads();
  float sums[kPlanes] = {};
  for (int node = 0; node < kNodesAcross; ++node) {
    for (int plane = 0; plane < kPlanes; ++plane)
      sums[plane] += down[node][row] * along_rows[plane * kNodesAcross + node][column];
  }
  return {sums[0], sums[1], sums[2]};
}

/// The sum of a list's parts at this thread's point. The block must have one thread for each point.
__device__ PixelField total_of_parts(const Lists& lists, int list) {
  Double3 total;
  const int end = lists.first_part[list + 1];
#pragma unroll 4
  for (int part = lists.first_part[list]; part < end; ++part) {
    const PixelField sum = StoredSums{lists.parts + static_cast<std::size_t>(part) * kPlanes * blockDim.x,
                                      static_cast<int>(blockDim.x)}
                               .get(threadIdx.x);
    total = total + Double3{sum.potential, sum.x, sum.y};
  }
  return {static_cast<float>(total.x), static_cast<float>(total.y), static_cast<float>(total.z)};
}

__device__ float* nodes_of(const TreeJob& job, int box) {
  return job.nodes + static_cast<std::size_t>(box) * kPlanes * kNodes;
}

__global__ void fill_nodes(const __grid_constant__ TreeJob job) {
  const int number = job.first + blockIdx.x;
  const TreeBox box = job.tree.box(number);
  PixelField sum = total_of_parts(job.lists[0], number);
  if (box.level < job.tree.root) {
    sum = sum + interpolate(nodes_of(job, job.tree.number({box.level + 1, box.x / 2, box.y / 2})),
                            job.table->to_child[box.x % 2], job.table->to_child[box.y % 2]);
  }
  StoredSums{nodes_of(job, number), kNodes}.set(threadIdx.x, sum);
}

__global__ void fill_pixels(const __grid_constant__ TreeJob job) {
  const TreeBox leaf = job.tree.box(blockIdx.x);
  const PixelField sum = total_of_parts(job.lists[1], blockIdx.x) +
                         interpolate(nodes_of(job, blockIdx.x), job.table->to_pixel, job.table->to_pixel);
  const int column = leaf.x * kLeafSide + threadIdx.x % kLeafSide,
            row = leaf.y * kLeafSide + threadIdx.x / kLeafSide;
  if (column < job.pass.width && row < job.pass.height) job.pass.store(column, row, sum);
}

TreeShape shape_for(const FieldPass& pass) {
  TreeShape tree{divide_up(pass.width, kLeafSide),
                 divide_up(pass.height, kLeafSide),
                 root_level(pass.width, pass.height),
                 far_reach(pass.count),
                 0,
                 {},
                 {}};
  while (tree.near_level < tree.root && tree.reach * (kLeafSide << tree.near_level) < std::sqrt(pass.radius2))
    ++tree.near_level;
  for (int level = 0; level <= tree.root; ++level)
    tree.first_box[level + 1] = tree.first_box[level] + tree.across(level) * tree.down(level);
  return tree;
}

/// Makes room for proxies, if there are enough sources in one plane to repay the launches. Returns the length
/// of the sorted array.
int place_proxies(const FieldPass& pass, TreeShape& tree) {
  constexpr int kFewestSources = 30'000;
  int length = pass.count;
  if (pass.common_height2 < 0 || pass.count < kFewestSources) return length;
  for (int level = 0; level < tree.root; ++level) {
    tree.first_proxy[level] = length;
    length += tree.cells_across(level) * tree.cells_down(level) * TreeShape::kProxies;
  }
  return length;
}

using PartKernel = void (*)(TreeJob);
template <bool kNear>
PartKernel part_kernel(ForceLaw law) {
  return law == ForceLaw::line ? sum_parts<LineLaw, kNear> : sum_parts<PointLaw, kNear>;
}

}  // namespace

struct FastField::Job : TreeJob {};

void FastField::sort_sources(Job& job, const Stream& stream) {
  const int count = job.pass.count;
  job.keys = keys_.reserve(2 * count);
  job.order = order_.reserve(2 * count);
  job.sorted = sorted_.reserve(place_proxies(job.pass, job.tree));
  stream.launch(make_keys, divide_up(count, kBlock), kBlock, job);
  cub::DoubleBuffer keys(job.keys, job.keys + count), order(job.order, job.order + count);
  run_with_scratch(scratch_, "sorting the charges", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, order, count, 0, job.tree.key_bits(),
                                           stream.get());
  });
  job.keys = keys.Current();
  job.order = order.Current();
  stream.launch(reorder, divide_up(count, kBlock), kBlock, job);
  for (int level = 0; job.tree.first_proxy[level] != 0; ++level) {
    // Small cells are many, and mostly wait for their searches. Large ones may have very many sources.
    const int teams = level < 3 ? 1 : 4;
    stream.launch(teams == 1 ? make_proxies<1> : make_proxies<4>,
                  dim3(job.tree.cells_across(level), job.tree.cells_down(level)), teams * TreeShape::kProxies,
                  {job.tree, job.table, job.keys, job.sorted, count, level, job.pass.common_height2});
  }
}

// Returns the number of pairs.
double FastField::plan_parts(Job& job, const Stream& stream) {
  const int boxes = job.tree.boxes(), leaves = job.tree.leaves();
  std::array<unsigned long long, 2> totals{};
  totals_.assign(totals, stream);
  lengths_.reserve(boxes + leaves);
  first_parts_.reserve(boxes + leaves + 2);
  job.lists[0] = {boxes, lengths_.get(), first_parts_.get(), totals_.get(), 0, 0, nullptr};
  job.lists[1] = {leaves, lengths_.get() + boxes, first_parts_.get() + boxes + 1, totals_.get() + 1, 0, 0,
                  nullptr};
  stream.launch(measure_lists, dim3(divide_up(boxes, kWarpsPerBlock), 2), kBlock, job);
  stream.download<unsigned long long>(totals, totals_.get());

  for (job.near = 0; job.near < 2; ++job.near) {
    // Parts are long enough to be worth a warp, and few enough for their sums to take little memory.
    constexpr unsigned long long kLeastPairs = 65536, kMostPoints = 1 << 23;
    const int points = job.near != 0 ? kLeafPixels : kNodes;
    const unsigned long long total = totals[job.near];
    Lists& lists = job.lists[job.near];
    lists.part_length =
        kWarp *
        divide_up(static_cast<int>(std::max(kLeastPairs / points, total * points / kMostPoints)), kWarp);
    lists.most_parts =
        static_cast<int>(std::min<unsigned long long>(total, lists.count) + total / lists.part_length);
    lists.parts = (job.near != 0 ? near_parts_ : far_parts_)
                      .reserve(static_cast<std::size_t>(lists.most_parts) * kPlanes * points);
    stream.launch(count_parts, divide_up(lists.count + 1, kBlock), kBlock, job);
    run_with_scratch(scratch_, "numbering the parts", [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::ExclusiveSum(scratch, bytes, lists.first_part, lists.first_part,
                                           lists.count + 1, stream.get());
    });
  }
  return static_cast<double>(totals[0] * kNodes + totals[1] * kLeafPixels);
}

std::optional<KernelReport> FastField::run(const FieldPass& pass, const Stream& stream,
                                           const std::stop_token& stop) {
  if (table_.get() == nullptr) table_.assign({&chebyshev_interpolation(), 1}, stream);
  Job job{};
  job.pass = pass;
  job.tree = shape_for(pass);
  job.table = table_.get();
  job.nodes = nodes_.reserve(static_cast<std::size_t>(job.tree.boxes()) * kPlanes * kNodes);
  sort_sources(job, stream);
  const double pairs = plan_parts(job, stream);
  // A large charge radius makes most sources near, and a part could then trip the display driver's watchdog.
  if (pairs > std::max(pairs_per_launch(), 0.25 * pass.count * pass.width * pass.height)) return std::nullopt;

  const std::array kernels{part_kernel<false>(pass.law), part_kernel<true>(pass.law)};
  for (const int near : {0, 1}) {
    const Lists& lists = job.lists[near];
    const double block_pairs = 1.0 * kWarpsPerBlock * lists.part_length * (near != 0 ? kLeafPixels : kNodes);
    const int resident = resident_blocks(reinterpret_cast<const void*>(kernels[near]), kBlock, 0) *
                         device_attribute(cudaDevAttrMultiProcessorCount);
    const int per_launch =
        kWarpsPerBlock * std::max(resident, static_cast<int>(pairs_per_launch() / block_pairs));
    for (job.first = 0; job.first < lists.most_parts && !stop.stop_requested(); job.first += per_launch) {
      if (job.first > 0) stream.wait();  // keeps the queue short, so that a stop request acts promptly
      stream.launch(kernels[near],
                    divide_up(std::min(per_launch, lists.most_parts - job.first), kWarpsPerBlock), kBlock,
                    job);
    }
  }
  for (int level = job.tree.root; level >= 0; --level) {
    job.first = job.tree.first_box[level];
    stream.launch(fill_nodes, job.tree.first_box[level + 1] - job.first, kNodes, job);
  }
  stream.launch(fill_pixels, job.tree.leaves(), kLeafPixels, job);

  KernelReport report = describe_launch(reinterpret_cast<const void*>(kernels[0]), kBlock, 0);
  report.pairs = pairs;
  report.fast = true;
  return report;
}

}  // namespace efield::cuda
