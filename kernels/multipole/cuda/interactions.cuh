// The sums over a node's lists: far nodes by their multipoles, and near leaves charge by charge. Every sum
// has a fixed order, so the results are reproducible.
#pragma once

#include "kernels/multipole/cuda/interaction_lists.cuh"

namespace efield::multipole {

/// Each lane translates whole multipoles in its registers, of which it needs about 200.
template <class Basis>
__global__ void __launch_bounds__(kBlockSize, 2) sum_far_nodes(const __grid_constant__ LevelJob job) {
  const int node = job.first + Warp::in_grid();
  if (node >= job.end) return;
  const TreeLevel& level = job.tree.levels[job.depth];
  const Sphere target = level.spheres[node];
  const int *entry = job.lists.begin(node) + job.lists.near_counts[node] + Warp::rank(), *const end =
                                                                                             job.lists.end(
                                                                                                 node);
  Expansion<Basis> local;
  for (int other = entry < end ? *entry : -1; other >= 0;) {
    const Sphere source = level.spheres[other];
    const Expansion<Basis> multipole = level.multipoles.get<Basis>(other);
    entry += kWarp;
    other = entry < end ? *entry : -1;  // loaded early, so that the arithmetic hides the wait
    const float x = target.x - source.x, y = target.y - source.y, z = target.z - source.z;
    const float r2 = x * x + y * y + z * z, inverse = inverse_root(r2);
    add_multipole(local, target.radius,
                  {x * inverse, y * inverse, z * inverse, inverse, kIsLineLaw<Basis> ? -logarithm(r2) : 0},
                  source.radius, multipole);
  }
  level.locals.set_to_sum(node, local, Warp());
}

template <class Basis>
__global__ void inherit_locals(const __grid_constant__ LevelJob job) {
  const int node = job.first + thread_in_grid();
  if (node < job.end) inherit_local<Basis>(job.tree.levels[job.depth], job.tree.levels[job.depth + 1], node);
}

/// A warp's sums at the charges of one leaf. Each lane has four of them, so that it loads a source once for
/// four pairs. The leaf then needs only a few lanes, a slice, and the sources are divided among the slices.
template <class Basis, Output kOutput>
class LeafSums {
 public:
  static constexpr int kTargets = 4;

  __device__ LeafSums(const Tree& tree, int leaf)
      : first_(tree.levels[0].first[leaf]),
        count_(tree.levels[0].first[leaf + 1] - first_),
        width_(divide_up(count_, kTargets)),
        slices_(kWarp / width_),
        radius2_(tree.frame.ball_radius * tree.frame.ball_radius) {
#pragma unroll
    for (int t = 0; t < kTargets; ++t) {
      const int i = first_ + min(Warp::rank() % width_ * kTargets + t, count_ - 1);
      x_[t] = tree.charges.x[i], y_[t] = tree.charges.y[i], z_[t] = tree.charges.z[i];
    }
  }

  /// Each source is x, y, z and strength.
  __device__ void add(const float4* sources, int count) {
    const int slice = Warp::rank() / width_;
    __syncwarp();
#pragma unroll 2
    for (int j = slice < slices_ ? slice : count; j < count; j += slices_) {
      const float4 source = sources[j];
#pragma unroll
      for (int t = 0; t < kTargets; ++t) {
        const float x = x_[t] - source.x, y = y_[t] - source.y, z = z_[t] - source.z;
        const float r2 = Basis::kDimensions == 3 ? x * x + y * y + z * z : x * x + y * y;
        const UnitField<float> unit = Basis::Law::anywhere(r2, radius2_);
        const float field = source.w * unit.field;
        sums_[t].x += field * x, sums_[t].y += field * y;
        if constexpr (Basis::kDimensions == 3) sums_[t].z += field * z;
        if constexpr (kOutput == Output::fields_and_potentials) sums_[t].w += source.w * unit.potential;
      }
    }
    __syncwarp();
  }

  /// Adds up the slices in `shared`, which has room for kTargets values a lane, and writes the results.
  __device__ void finish(const Tree& tree, int leaf, float4* shared) const {
#pragma unroll
    for (int t = 0; t < kTargets; ++t) shared[Warp::rank() * kTargets + t] = sums_[t];
    __syncwarp();
    for (int i = Warp::rank(); i < count_; i += kWarp) {
      FloatSample sum{};
      for (int slice = 0; slice < slices_; ++slice) {
        const float4 part = shared[slice * width_ * kTargets + i];
        sum = {sum.potential + part.w, sum.x + part.x, sum.y + part.y, sum.z + part.z};
      }
      finish_charge(tree, leaf, tree.levels[0].locals.get<Basis>(leaf), first_ + i, sum, kOutput);
    }
  }

 private:
  int first_, count_, width_, slices_;
  float radius2_;
  float x_[kTargets], y_[kTargets], z_[kTargets];
  float4 sums_[kTargets] = {};
};

template <class Basis, Output kOutput>
__global__ void __launch_bounds__(kBlockSize, 4) sum_near_leaves(const __grid_constant__ LevelJob job) {
  constexpr int kStaged = 256;
  __shared__ float4 stages[kWarpsPerBlock][kStaged];
  float4* const stage = stages[Warp::in_block()];
  const int leaf = job.first + Warp::in_grid(), lane = Warp::rank();
  if (leaf >= job.end) return;
  const TreeLevel& leaves = job.tree.levels[0];
  const LeafCharges& charges = job.tree.charges;
  const Sphere target = leaves.spheres[leaf];
  const int *const near = job.lists.begin(leaf), near_count = job.lists.near_counts[leaf];
  LeafSums<Basis, kOutput> sums(job.tree, leaf);
  int staged = 0;
  for (int i = 0; i < near_count; i += kWarp) {
    const int other = i + lane < near_count ? near[i + lane] : -1;
    const Sphere source = other < 0 ? target : leaves.spheres[other];
    const ChildSequence sources(leaves.first, other == leaf && kOutput != Output::fields ? -1 : other);
    for (int place = 0; place < sources.size(); place += kWarp) {
      if (staged > kStaged - kWarp) sums.add(stage, staged), staged = 0;
      const auto [j, owner] = sources[place + lane];
      const float x = __shfl_sync(Warp::kAll, source.x - target.x, owner);
      const float y = __shfl_sync(Warp::kAll, source.y - target.y, owner);
      const float z = __shfl_sync(Warp::kAll, source.z - target.z, owner);
      if (j >= 0) {
        stage[staged + lane] = {charges.x[j] + x, charges.y[j] + y,
                                Basis::kDimensions == 3 ? charges.z[j] + z : 0, charges.strength[j]};
      }
      staged += min(kWarp, sources.size() - place);
    }
  }
  sums.add(stage, staged);
  sums.finish(job.tree, leaf, stage);
}

}  // namespace efield::multipole
