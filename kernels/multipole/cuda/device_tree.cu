#include "kernels/multipole/cuda/device_tree.hpp"

#include <thrust/iterator/counting_iterator.h>

#include <algorithm>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

#include "kernels/multipole/cuda/warp.cuh"

namespace efield::multipole {
namespace {

struct StatisticsJob {
  const PointSource* charges;
  int count;
  ChargeStatistics* statistics;
};

__global__ void survey_charges(const StatisticsJob job) {
  static_assert(ChargeStatistics::kSamples <= kBlockSize);
  if (const int i = thread_in_grid(); i < ChargeStatistics::kSamples)
    job.statistics->samples[i] = job.charges[ChargeStatistics::sampled(i, job.count)].position;
  const double z = job.charges[0].position.z;
  double largest = 0;
  int out_of_plane = 0;
  for (int i = thread_in_grid(); i < job.count; i += static_cast<int>(gridDim.x) * kBlockSize) {
    largest = fmax(largest, fabs(job.charges[i].strength));
    out_of_plane += job.charges[i].position.z != z ? 1 : 0;
  }
  largest = Warp::largest(largest), out_of_plane = Warp::sum(out_of_plane);
  if (Warp::rank() != 0) return;
  // Positive doubles are in the same order as their bits.
  atomicMax(reinterpret_cast<long long*>(&job.statistics->largest_strength), __double_as_longlong(largest));
  if (out_of_plane > 0) job.statistics->is_flat = false;
}

struct SortJob {
  Tree tree;
  const PointSource* charges;
  std::uint64_t* keys;
};

__global__ void make_keys(const __grid_constant__ SortJob job) {
  const int i = thread_in_grid();
  if (i >= job.tree.count) return;
  job.keys[i] = job.tree.order.key(job.tree.frame.place(job.charges[i].position));
  job.tree.index[i] = i;
}

__global__ void gather_sorted(const __grid_constant__ SortJob job) {
  const int i = thread_in_grid();
  if (i < job.tree.count) job.tree.set_sorted(i, job.charges[job.tree.index[i]]);
}

struct CutJob {
  ZOrder order;
  int count;
  const std::uint64_t* keys;
  std::uint8_t* levels_begun;
  int* node_counts;
};

__global__ void find_cuts(const CutJob job) {
  const int i = thread_in_grid();
  const int begun = i < job.count ? job.order.levels_begun_at(job.keys, job.count, i) : 0;
  if (i < job.count) job.levels_begun[i] = static_cast<std::uint8_t>(begun);
  for (int depth = 0; const int nodes = __syncthreads_count(begun > depth); ++depth) {
    if (threadIdx.x == 0) atomicAdd(job.node_counts + depth, nodes);
  }
}

/// Whether a node of level `depth` begins at a child. The end of the last child counts too.
struct BeginsNode {
  const int* first[kMostLevels];
  const std::uint8_t* levels_begun;
  int depth, children;

  __device__ bool operator()(int child) const {
    if (child == children) return true;
#pragma unroll
    for (int below = kMostLevels - 1; below >= 0; --below) {
      if (below < depth) child = first[below][child];
    }
    return levels_begun[child] > depth;
  }
};

struct SummaryJob {
  Tree tree;
  int depth;
};

template <class Basis, bool kLeaves>
__global__ void summarise_level(const __grid_constant__ SummaryJob job) {
  const TreeLevel& level = job.tree.levels[job.depth];
  const int node = Warp::in_grid();
  if (node >= level.count) return;
  if constexpr (kLeaves) {
    summarise_leaf<Basis>(job.tree, node, Warp());
  } else {
    summarise_parent<Basis>(level, job.tree.levels[job.depth - 1], node, Warp());
  }
  if (Warp::rank() == 0) atomicAdd(level.total_charge, level.charge_in_units(node));
}

}  // namespace

const Tree& DeviceTree::build(std::span<const PointSource> charges, double radius, ForceLaw law,
                              const cuda::Stream& stream) {
  const std::size_t count = charges.size();
  tree_.count = static_cast<int>(count);
  tree_.frame = {statistics_of(charges, stream), tree_.count, radius, law};
  tree_.order = {tree_.frame.geometry, tree_.count};
  float* const columns = columns_.reserve(4 * count);
  tree_.charges = {columns, columns + count, columns + 2 * count, columns + 3 * count};
  tree_.results = results_.reserve(count);
  cut_into_levels(sort(charges, stream), stream);
  with_basis(tree_.frame.geometry, [&]<class Basis>(Basis /*basis*/) {
    for (int depth = 0; depth < tree_.order.levels(); ++depth) {
      stream.launch(depth == 0 ? summarise_level<Basis, true> : summarise_level<Basis, false>,
                    divide_up(tree_.levels[depth].count, kWarpsPerBlock), kBlockSize, {tree_, depth});
    }
  });
  return tree_;
}

ChargeStatistics DeviceTree::statistics_of(std::span<const PointSource> charges, const cuda::Stream& stream) {
  constexpr int kMostBlocks = 1024;
  ChargeStatistics statistics;
  const StatisticsJob job{charges.data(), tree_.count, statistics_.assign({&statistics, 1}, stream)};
  stream.launch(survey_charges, std::min(divide_up(job.count, kBlockSize), kMostBlocks), kBlockSize, job);
  stream.download<ChargeStatistics>({&statistics, 1}, job.statistics);
  return statistics;
}

// The sort is stable, so charges with equal keys stay in the order of their indices.
const std::uint64_t* DeviceTree::sort(std::span<const PointSource> charges, const cuda::Stream& stream) {
  const int count = tree_.count, blocks = divide_up(count, kBlockSize);
  keys_.reserve(2 * charges.size());
  tree_.index = index_.reserve(2 * charges.size());
  tree_.sorted = sorted_.reserve(count);
  stream.launch(make_keys, blocks, kBlockSize, {tree_, charges.data(), keys_.get()});
  cub::DoubleBuffer keys(keys_.get(), keys_.get() + count);
  cub::DoubleBuffer index(index_.get(), index_.get() + count);
  run_with_scratch(scratch_, "sorting the charges", [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, index, count, 0, tree_.order.key_bits(),
                                           stream.get());
  });
  tree_.index = index.Current();
  stream.launch(gather_sorted, blocks, kBlockSize, {tree_, charges.data(), nullptr});
  return keys.Current();
}

void DeviceTree::cut_into_levels(const std::uint64_t* keys, const cuda::Stream& stream) {
  std::array<int, kMostLevels> counts{};
  const CutJob job{tree_.order, tree_.count, keys, levels_begun_.reserve(tree_.count),
                   node_counts_.assign(counts, stream)};
  stream.launch(find_cuts, divide_up(job.count, kBlockSize), kBlockSize, job);
  stream.download<int>(counts, job.node_counts);

  const std::size_t groups = slot_groups_for(tree_.frame.geometry);
  total_charges_.assign(std::array<unsigned long long, kMostLevels>{}, stream);
  BeginsNode begins{{}, job.levels_begun, 0, job.count};
  for (; begins.depth < tree_.order.levels(); begins.children = counts[begins.depth++]) {
    Level& level = levels_[begins.depth];
    const std::size_t count = counts[begins.depth];
    tree_.levels[begins.depth] = {counts[begins.depth],
                                  level.first.reserve(count + 1),
                                  level.parent.reserve(count),
                                  level.spheres.reserve(count),
                                  level.boxes.reserve(count),
                                  {level.multipoles.reserve(groups * count), count},
                                  {level.locals.reserve(groups * count), count},
                                  total_charges_.get() + begins.depth};
    run_with_scratch(scratch_, "listing the tree's nodes", [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSelect::If(scratch, bytes, thrust::counting_iterator<int>(0), level.first.get(),
                                   job.node_counts, begins.children + 1, begins, stream.get());
    });
    begins.first[begins.depth] = level.first.get();
  }
}

}  // namespace efield::multipole
