#include "kernels/nbody/cuda/nbody_kernel.hpp"

#include "kernels/nbody/cuda/nbody_groups.cuh"
#include "kernels/nbody/cuda/nbody_mutual.cuh"

namespace efield::cuda {
namespace {

constexpr int kLargestBlock = 512;  // leaves 128 registers a thread

template <class Forces>
__device__ void publish_all(const NBodyLaunch& launch) {
  using Source = typename Forces::Source;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < launch.count; i += gridDim.x * blockDim.x)
    published<Source>(launch, 0)[i] = published<Source>(launch, 1)[i] =
        Forces::pack(launch, launch.particles[i], i);
  synchronise_grid();
}

// Every thread works out the same step lengths, so all reach every barrier.
template <class Block>
__global__ void __launch_bounds__(kLargestBlock) nbody(const __grid_constant__ NBodyLaunch launch) {
  extern __shared__ float4 shared[];
  using Forces = typename Block::Forces;
  const Block block(launch, shared);
  NBodyStatus status = launch.status;
  if (launch.publish) publish_all<Forces>(launch);

  for (bool resuming = launch.resume;; resuming = false) {
    const double length =
        resuming ? launch.resumed_step : launch.request.next(status.control, status.steps, status.elapsed);
    if (!resuming && length == 0) break;
    const Step step = make_step(length, launch.damping);
    if (!resuming) {
      status.buffer ^= 1;
      status.elapsed += length;
      ++status.steps;
      block.open(step, status.buffer);
    }
    [[maybe_unused]] const BlockTally all = block.close(step, status.buffer);
    if constexpr (Forces::kAdaptive) {
      status.extremes.include(all.extremes);
      if (resuming) {
        status.control.restart(all.rates);
      } else {
        status.control.follow(all.rates, launch.request.direction());
      }
    }
  }
  block.finish();
  if (blockIdx.x == 0 && threadIdx.x == 0) *launch.result = status;
}

template <class Block>
NBodyKernel describe(double pair_cost) {
  using Forces = typename Block::Forces;
  using Source = typename Forces::Source;
  return {reinterpret_cast<const void*>(&nbody<Block>),
          Forces::kTargets,
          sizeof(Source),
          Forces::kTile * sizeof(Source),
          sizeof(typename Forces::Sums),
          pair_cost};
}

}  // namespace

NBodyKernel nbody_kernel(ForceSum sum, ForceLaw law) {
  return with_law(law, [&]<class Law>(Law /*law*/) {
    if (sum == ForceSum::double_groups) return describe<GroupBlock<DoubleForces<Law>>>(double_pair_cost());
    return sum == ForceSum::float_groups ? describe<GroupBlock<FloatForces<Law>>>(2)
                                         : describe<SymmetricBlock<Law>>(1);
  });
}

}  // namespace efield::cuda
