// The N-body sum for a large scene. It computes each pair's distance once and uses it for both particles.
//
// A warp holds a tile of particles in registers and pairs it with the next half of the tiles, in cyclic
// order, 32 particles at a time. Those 32 visitors rotate through the lanes together with their sums. Every
// partial sum has its own place in memory, and all are added in a fixed order after a barrier, because atomic
// additions would make the results irreproducible.
#pragma once

#include "kernels/nbody/cuda/nbody_forces.cuh"

namespace efield::cuda {

template <class Law>
class SymmetricBlock {
  static constexpr int kTile = MutualPlan::kTile;
  static constexpr int kTargets = kTile / kWarp;

 public:
  using Forces = FloatForces<Law>;

  __device__ SymmetricBlock(const NBodyLaunch& launch, void* shared)
      : launch_(launch),
        plan_(launch.mutual),
        ring_(static_cast<PackedSource*>(shared) + threadIdx.x / kWarp * 2 * kWarp),
        lane_(threadIdx.x % kWarp),
        warp_(threadIdx.x / kWarp * gridDim.x + blockIdx.x) {}

  __device__ void finish() const {}

  __device__ void open(Step step, int buffer) const {
    for (int i = warp_ * kWarp + lane_; i < launch_.movers; i += gridDim.x * blockDim.x) {
      kick_and_drift(launch_.particles[i], step, launch_.walls);
      published<PackedSource>(launch_, buffer)[i] = launch_.units.pack(launch_.particles[i]);
    }
    synchronise_grid();
  }

  __device__ BlockTally close(Step step, int buffer) const {
    const int end = min(plan_.tiles * plan_.runs_per_tile(), (warp_ + 1) * plan_.runs_per_warp);
    for (int run = warp_ * plan_.runs_per_warp; run < end;) {
      const int tile = run / plan_.runs_per_tile();
      const int start = tile * plan_.runs_per_tile();
      const int stop = min(end, start + plan_.runs_per_tile());
      sum_tile_pairs(published<PackedSource>(launch_, buffer), tile, run - start, stop - start);
      run = stop;
    }
    synchronise_grid();
    for (int i = warp_ * kWarp + lane_; i < launch_.movers; i += gridDim.x * blockDim.x)
      final_kick(launch_.particles[i], launch_.units.field * field_at(i), step);
    return {};
  }

 private:
  using Sums = typename Forces::Sums;

  /// The storage for one partial sum: Ex, Ey and Ez at every particle of one tile.
  [[nodiscard]] __device__ float* place(int number) const {
    return plan_.sums + static_cast<std::size_t>(number) * 3 * kTile;
  }
  [[nodiscard]] __device__ float* reaction_place(int tile, int ahead) const {
    return place(tile * plan_.reactions() + ahead - 1);
  }
  [[nodiscard]] __device__ float* own_place(int tile, int warp) const {
    return place(plan_.tiles * plan_.reactions() + tile + warp);
  }

  static __device__ Sums load(const float* at) { return {at[0], at[kTile], at[2 * kTile]}; }
  static __device__ void store(float* at, Sums sums) {
    at[0] = sums.x, at[kTile] = sums.y, at[2 * kTile] = sums.z;
  }

  [[nodiscard]] __device__ PackedSource particle(const PackedSource* all, int index) const {
    return index < launch_.count ? all[index] : PackedSource{};
  }

  __device__ void sum_tile_pairs(const PackedSource* all, int tile, int first_run, int end_run) const {
    PackedSource own[kTargets];
#pragma unroll
    for (int t = 0; t < kTargets; ++t) own[t] = particle(all, tile * kTile + t * kWarp + lane_);
    for (int run = first_run; run < end_run;) {
      constexpr int kRunsPerSubtotal = 32;
      const bool first = run == first_run;
      Sums sums[kTargets];
      for (const int stop = min(end_run, run + kRunsPerSubtotal); run < stop; ++run) {
        const int ahead = run / kTargets, slot = run % kTargets * kWarp + lane_;
        const int other = (tile + ahead) % plan_.tiles;
        const Sums reaction = rotate_visitors(particle(all, other * kTile + slot), own, sums);
        // Pairs within a tile, and with the opposite tile, are visited from both sides: they need no
        // reaction.
        if (ahead >= 1 && ahead <= plan_.reactions()) store(reaction_place(other, ahead) + slot, reaction);
      }
#pragma unroll
      for (int t = 0; t < kTargets; ++t) {
        float* at = own_place(tile, warp_) + t * kWarp + lane_;
        store(at, first ? sums[t] : Forces::merge(sums[t], load(at)));
      }
    }
  }

  /// Rotates 32 visitors through the lanes, adding their field to `sums`. Returns the field of the whole tile
  /// at this lane's visitor.
  __device__ __forceinline__ Sums rotate_visitors(PackedSource visitor, const PackedSource (&own)[kTargets],
                                                  Sums (&sums)[kTargets]) const {
    __syncwarp();
    ring_[lane_] = ring_[lane_ + kWarp] = visitor;
    __syncwarp();
    Sums back;
#pragma unroll 8
    for (int turn = 0; turn < kWarp; ++turn) {
      const PackedSource other = ring_[lane_ + turn];
#pragma unroll
      for (int t = 0; t < kTargets; ++t) {
        const float dx = own[t].x - other.x, dy = own[t].y - other.y, dz = own[t].z - other.z;
        const float unit = Law::anywhere(fmaf(dx, dx, fmaf(dy, dy, dz * dz)), launch_.units.radius2).field;
        const float push = unit * other.strength, pull = -unit * own[t].strength;
        sums[t] = {fmaf(push, dx, sums[t].x), fmaf(push, dy, sums[t].y), fmaf(push, dz, sums[t].z)};
        back = {fmaf(pull, dx, back.x), fmaf(pull, dy, back.y), fmaf(pull, dz, back.z)};
      }
      back = {__shfl_sync(~0U, back.x, lane_ + 1), __shfl_sync(~0U, back.y, lane_ + 1),
              __shfl_sync(~0U, back.z, lane_ + 1)};
    }
    return back;
  }

  [[nodiscard]] __device__ Double3 field_at(int index) const {
    const int tile = index / kTile;
    const auto total = [&](const float* first, int count) {
      Sums sum;
#pragma unroll 8
      for (int i = 0; i < count; ++i) sum = Forces::merge(sum, load(first + i * 3 * kTile + index % kTile));
      return Double3{sum.x, sum.y, sum.z};
    };
    const int first_warp = tile * plan_.runs_per_tile() / plan_.runs_per_warp;
    const int last_warp = ((tile + 1) * plan_.runs_per_tile() - 1) / plan_.runs_per_warp;
    return total(own_place(tile, first_warp), last_warp - first_warp + 1) +
           total(reaction_place(tile, 1), plan_.reactions());
  }

  const NBodyLaunch& launch_;
  const MutualPlan& plan_;
  PackedSource* ring_;
  int lane_, warp_;
};

}  // namespace efield::cuda
