#pragma once

#include "kernels/nbody/cuda/device_stepper.hpp"
#include "kernels/nbody/cuda/nbody_kernel.hpp"

namespace efield::cuda {

/// How the N-body kernel's work is laid over the GPU.
struct NBodyShape {
  int lanes = 1, groups = 1, blocks = 1;
  std::size_t shared_bytes = 0;
  int resident_offset = 0;
};

/// Keeps the particles on the device, where one cooperative kernel sums all pairs and takes the steps.
class CudaStepper final : public DeviceStepper {
 public:
  CudaStepper(ParticleSystem initial, int block);

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override;

  /// Runs only the force sum, as ForceSolver::sum_at_movers() does. It overwrites the particles on the
  /// device, so do not mix it with advance().
  void sum_fields(std::span<const Particle> movers, std::span<PairSums> sums, const std::stop_token& stop);

 private:
  /// One launch, or several if the force sum of a single step is too long for one.
  void run(const StepRequest& request, bool refresh, const std::stop_token& stop);

  ForceSum sum_;
  NBodyKernel kernel_;
  int block_;
  NBodyShape shape_;
  KernelReport report_;
  double groups_per_launch_ = 1;
  NBodyLaunch launch_{};
  DeviceArray<std::byte> sources_;
  DeviceArray<BlockTally> tallies_;
  DeviceArray<NBodyStatus> result_;
  DeviceArray<float> mutual_sums_;
};

/// The largest block that every form of the kernel can be launched with.
int largest_nbody_block();

}  // namespace efield::cuda
