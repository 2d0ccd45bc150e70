// The N-body sum for any scene. The movers are cut into groups, and a block serves one group at a time. Its
// threads form `lanes` columns, each with a few of the group's particles in registers, and the threads of a
// column share out the sources. Narrow groups thus keep every multiprocessor busy when there are few
// particles.
#pragma once

#include <cstring>

#include "kernels/nbody/cuda/nbody_forces.cuh"

namespace efield::cuda {

/// Exchanges any plain value with the lane whose number differs by `mask`.
template <class T>
__device__ __forceinline__ T exchange(T value, int mask) {
  unsigned words[sizeof(T) / sizeof(unsigned)];
  memcpy(words, &value, sizeof(T));
#pragma unroll
  for (unsigned& word : words) word = __shfl_xor_sync(~0U, word, mask);
  memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

__device__ inline BlockTally merge(BlockTally a, const BlockTally& b) {
  a.rates.rate4 += b.rates.rate4;
  a.rates.change += b.rates.change;
  a.extremes.include(b.extremes);
  return a;
}

/// Every lane gets the same result, bit for bit, which keeps all threads on the same step length.
__device__ inline BlockTally merge_warp(BlockTally tally) {
  for (int mask = 1; mask < kWarp; mask *= 2) tally = merge(tally, exchange(tally, mask));
  return tally;
}

/// One thread block's share of the work of a launch.
template <class SumOfForces>
class GroupBlock {
 public:
  using Forces = SumOfForces;

 private:
  using Source = typename Forces::Source;
  using Sums = typename Forces::Sums;
  static constexpr int kTargets = Forces::kTargets;
  static constexpr int kFewSources = 64 / sizeof(Source);

 public:
  __device__ GroupBlock(const NBodyLaunch& launch, void* shared)
      : launch_(launch),
        shared_(shared),
        group_size_(launch.lanes * kTargets),
        slice_(threadIdx.x / launch.lanes),
        slices_(blockDim.x / launch.lanes),
        particles_(launch.particles) {
    if (launch.resident_offset == 0) return;
    // With few particles, memory latency dominates a step. Keeping them in shared memory saves two round
    // trips to global memory.
    particles_ = reinterpret_cast<Particle*>(static_cast<char*>(shared) + launch.resident_offset) -
                 blockIdx.x * group_size_;
    for_own_particles([&](int i) { particles_[i] = launch_.particles[i]; });
  }

  __device__ void finish() const {
    if (launch_.resident_offset != 0) for_own_particles([&](int i) { launch_.particles[i] = particles_[i]; });
  }

  // Applies the first kick and the drift, and publishes the new positions. The same thread opens and closes a
  // particle's step, so only the published position needs a barrier.
  __device__ void open(Step step, int buffer) const {
    for_own_particles([&](int i) {
      kick_and_drift(particles_[i], step, launch_.walls);
      published<Source>(launch_, buffer)[i] = Forces::pack(launch_, particles_[i], i);
    });
    synchronise_grid();
  }

  /// Sums the forces and closes the step. Returns the totals over all movers, if steps can be adaptive.
  __device__ BlockTally close(Step step, int buffer) const {
    BlockTally own;
    for (int group = launch_.first_group + blockIdx.x; group < launch_.end_group; group += gridDim.x) {
      close_group(group * group_size_, step, published<Source>(launch_, buffer), own);
    }
    if constexpr (Forces::kAdaptive) {
      // A group is at most one warp wide here, so the first warp holds the whole block's tally.
      static_assert(kTargets == 1);
      if (threadIdx.x < kWarp) {
        own = merge_warp(own);
        if (threadIdx.x == 0) launch_.tallies[blockIdx.x] = own;
      }
      synchronise_grid();
      if (gridDim.x == 1) return launch_.tallies[0];
      own = {};
      for (int i = threadIdx.x % kWarp; i < gridDim.x; i += kWarp) own = merge(own, launch_.tallies[i]);
      own = merge_warp(own);
    }
    return own;
  }

 private:
  template <class Visit>
  __device__ void for_own_particles(const Visit& visit) const {
    for (int first = blockIdx.x * group_size_; first < launch_.movers; first += gridDim.x * group_size_) {
      for (int slot = threadIdx.x; slot < group_size_ && first + slot < launch_.movers; slot += blockDim.x)
        visit(first + slot);
    }
  }

  __device__ void close_group(int first, Step step, const Source* all, BlockTally& own) const {
    const int lanes = launch_.lanes;
    const int lane = threadIdx.x & (lanes - 1);
    Source targets[kTargets];
#pragma unroll
    for (int t = 0; t < kTargets; ++t) targets[t] = all[min(first + t * lanes + lane, launch_.movers - 1)];

    Sums totals[kTargets];
    if (launch_.count <= kFewSources * slices_) {
      add_few(all, targets, totals);
    } else {
      for (int start = 0; start < launch_.count; start += Forces::kTile) {
        add_tile(all + start, min(Forces::kTile, launch_.count - start), targets, totals);
      }
    }

    for (int mask = lanes; mask < kWarp; mask *= 2) {
#pragma unroll
      for (Sums& total : totals) total = Forces::merge(total, exchange(total, mask));
    }
    auto* partials = static_cast<Sums*>(shared_);
    __syncthreads();
    if (threadIdx.x % kWarp < lanes) {
#pragma unroll
      for (int t = 0; t < kTargets; ++t)
        partials[threadIdx.x / kWarp * group_size_ + t * lanes + lane] = totals[t];
    }
    __syncthreads();
    for (int slot = threadIdx.x; slot < group_size_ && first + slot < launch_.movers; slot += blockDim.x) {
      Sums sum = partials[slot];
#pragma unroll 4
      for (int warp = 1; warp < blockDim.x / kWarp; ++warp) {
        sum = Forces::merge(sum, partials[warp * group_size_ + slot]);
      }
      Forces::close(launch_, particles_[first + slot], sum, step, own);
    }
  }

  /// Reads the sources straight from global memory. With so few per thread, staging them in shared memory
  /// would only add two barriers.
  __device__ __forceinline__ void add_few(const Source* all, const Source (&targets)[kTargets],
                                          Sums (&totals)[kTargets]) const {
    Source sources[kFewSources];
#pragma unroll
    for (int i = 0; i < kFewSources; ++i) sources[i] = all[min(slice_ + i * slices_, launch_.count - 1)];
#pragma unroll
    for (int i = 0; i < kFewSources; ++i) {
      if (slice_ + i * slices_ >= launch_.count) break;
#pragma unroll
      for (int t = 0; t < kTargets; ++t) Forces::add(launch_, targets[t], sources[i], totals[t]);
    }
  }

  __device__ __forceinline__ void add_tile(const Source* from, int count, const Source (&targets)[kTargets],
                                           Sums (&totals)[kTargets]) const {
    auto* tile = static_cast<Source*>(shared_);
    __syncthreads();
#pragma unroll 4
    for (int i = threadIdx.x; i < count; i += blockDim.x) tile[i] = from[i];
    __syncthreads();

    Sums sums[kTargets];
    const auto add = [&](int i) {
      const Source source = tile[i];
#pragma unroll
      for (int t = 0; t < kTargets; ++t) Forces::add(launch_, targets[t], source, sums[t]);
    };
    // Each thread takes runs of consecutive sources, so the unrolled loop needs no address arithmetic.
    const int run = slices_ * Forces::kUnroll;
    const int whole_runs = count / run * run;
    for (int i = slice_ * Forces::kUnroll; i < whole_runs; i += run) {
#pragma unroll
      for (int j = 0; j < Forces::kUnroll; ++j) add(i + j);
    }
#pragma unroll 1
    for (int i = whole_runs + slice_; i < count; i += slices_) add(i);
#pragma unroll
    for (int t = 0; t < kTargets; ++t) totals[t] = Forces::merge(totals[t], sums[t]);
  }

  const NBodyLaunch& launch_;
  void* shared_;
  int group_size_, slice_, slices_;
  Particle* particles_;
};

}  // namespace efield::cuda
