// The two kinds of force sum that the N-body kernel is instantiated with.
#pragma once

#include <cooperative_groups.h>

#include "kernels/nbody/cuda/nbody_kernel.hpp"

namespace efield::cuda {

__device__ inline void synchronise_grid() {
  if (gridDim.x == 1) {
    cooperative_groups::this_thread_block().sync();
  } else {
    cooperative_groups::this_grid().sync();
  }
}

/// One half of the double buffer in which particles are published as sources for the force sum.
template <class Source>
__device__ Source* published(const NBodyLaunch& launch, int buffer) {
  return static_cast<Source*>(launch.sources) + buffer * launch.count;
}

template <class Law>
struct FloatForces {
  static constexpr bool kAdaptive = false;
  static constexpr int kTargets = 4;
  static constexpr int kTile = 2048;
  static constexpr int kUnroll = 16;
  using Source = PackedSource;
  struct Sums {
    float x = 0, y = 0, z = 0;
  };

  static __device__ Source pack(const NBodyLaunch& launch, const Particle& particle, int /*index*/) {
    return launch.units.pack(particle);
  }

  static __device__ __forceinline__ void add(const NBodyLaunch& launch, const Source& target,
                                             const Source& source, Sums& sums) {
    const float dx = target.x - source.x, dy = target.y - source.y, dz = target.z - source.z;
    const float r2 = fmaf(dx, dx, fmaf(dy, dy, dz * dz));
    const float field = source.strength * Law::anywhere(r2, launch.units.radius2).field;
    sums.x = fmaf(field, dx, sums.x);
    sums.y = fmaf(field, dy, sums.y);
    sums.z = fmaf(field, dz, sums.z);
  }

  static __device__ Sums merge(Sums a, Sums b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }

  static __device__ void close(const NBodyLaunch& launch, Particle& particle, Sums sums, Step step,
                               BlockTally&) {
    final_kick(particle, launch.units.field * Double3{sums.x, sums.y, sums.z}, step);
  }
};

template <class Law>
struct DoubleForces {
  static constexpr bool kAdaptive = true;
  static constexpr int kTargets = 1;
  static constexpr int kTile = 256;
  static constexpr int kUnroll = 1;
  struct Source {
    Double3 position;
    double strength, charge_to_mass, flyby_term;
    int index;
  };
  using Sums = PairSums;

  static __device__ Source pack(const NBodyLaunch& launch, const Particle& particle, int index) {
    return {project_for_law(launch.units.law, particle.position), particle.strength, particle.charge_to_mass,
            particle.flyby_term, index};
  }

  static __device__ __forceinline__ void add(const NBodyLaunch& launch, const Source& target,
                                             const Source& source, Sums& sums) {
    const double coupling =
        fabs(target.charge_to_mass * source.strength) + fabs(source.charge_to_mass * target.strength);
    if (source.index == target.index) return;
    const Double3 offset = target.position - source.position;
    const double r2 = dot(offset, offset);
    sums.field = sums.field + source.strength * Law::anywhere(r2, launch.radius2).field * offset;
    if (coupling == 0) return;

    const double s = inverse_root(r2 + launch.radius2);
    const double s2 = s * s;
    const double bound = coupling * Law::binding(s);
    const double flyby = target.flyby_term + source.flyby_term;
    const double omega2 = (bound + flyby) * s2;
    // A pair of moving particles is visited twice, so each visit counts half.
    sums.rate4 += (source.index < launch.movers ? 0.5 : 1.0) * omega2 * omega2;
    sums.gradient = sums.gradient + omega2 * s2 * s2 * (-2 * Law::kRatePower * bound - 4 * flyby) * offset;
    sums.closest2 = fmin(sums.closest2, r2);
  }

  static __device__ Sums merge(const Sums& a, const Sums& b) {
    return {a.field + b.field, a.gradient + b.gradient, a.rate4 + b.rate4, fmin(a.closest2, b.closest2)};
  }

  static __device__ void close(const NBodyLaunch&, Particle& particle, const Sums& sums, Step step,
                               BlockTally& own) {
    final_kick(particle, sums.field, step);
    tally(particle, sums, own.rates, own.extremes);
  }
};

}  // namespace efield::cuda
