#include "kernels/cuda/cuda_backend.hpp"

#include <fmt/core.h>

#include "kernels/field/cuda/cuda_field.hpp"
#include "kernels/field/cuda/direct_field.hpp"
#include "kernels/multipole/cuda/cuda_sum.hpp"
#include "kernels/multipole/cuda/multipole_stepper.hpp"
#include "kernels/nbody/cuda/cuda_forces.hpp"
#include "kernels/nbody/cuda/cuda_stepper.hpp"
#include "platform/nvidia_driver.hpp"

namespace efield {
namespace cuda {
namespace {

std::vector<int> whole_warps_up_to(int largest) {
  std::vector<int> sizes;
  for (int size = kWarp; size <= largest; size += kWarp) sizes.push_back(size);
  return sizes;
}

void require_working_driver() {
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status == cudaErrorInsufficientDriver) {
    throw BackendError(fmt::format("the NVIDIA GPU's driver is too old for this build, which needs CUDA {}",
                                   CUDART_VERSION / 1000));
  }
  check(status, "the NVIDIA GPU's driver did not start");
}

class CudaBackend final : public Backend {
 public:
  CudaBackend() {
    require_working_driver();
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0), "cudaGetDeviceProperties");
    name_ = static_cast<const char*>(properties.name);
    if (device_attribute(cudaDevAttrCooperativeLaunch) == 0) {
      throw BackendError(fmt::format("the {} cannot launch cooperative kernels", name_));
    }
    try {
      nbody_blocks_ = whole_warps_up_to(largest_nbody_block());
    } catch (const BackendError& error) {
      throw BackendError(
          fmt::format("this build's kernels do not load on the {}, of compute capability {}.{} ({})", name_,
                      properties.major, properties.minor, error.what()));
    }
  }

  [[nodiscard]] BackendKind kind() const override { return BackendKind::cuda; }
  [[nodiscard]] std::string description() const override { return name_; }

  [[nodiscard]] TuningChoices choices(int pixels_per_thread) const override {
    return {whole_warps_up_to(DirectField::largest_block(pixels_per_thread)), DirectField::pixel_counts(),
            nbody_blocks_};
  }

  [[nodiscard]] std::size_t pairs_quicker_on_cpu() const override {
    return static_cast<std::size_t>(kPairsQuickerOnCpu * least_step_cost());
  }

  // The cost of a call is that of its launches, during which a larger GPU would sum more pairs.
  [[nodiscard]] MultipoleCost multipole_cost(multipole::Geometry geometry) const override {
    return {0.028 * pairs_per_launch(), geometry == multipole::Geometry::space ? 13000.0 : 3500.0};
  }

  [[nodiscard]] std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning) const override {
    return cuda::make_field_evaluator(legal_tuning(*this, tuning));
  }

  [[nodiscard]] std::unique_ptr<ForceSolver> make_force_solver(const Tuning& tuning) const override {
    if (tuning.method == SumMethod::fast)
      return multipole::make_force_solver(std::make_unique<multipole::CudaSum>());
    return cuda::make_force_solver(legal_tuning(*this, tuning).nbody_block);
  }

  [[nodiscard]] std::unique_ptr<Stepper> make_stepper(ParticleSystem system,
                                                      const Tuning& tuning) const override {
    if (tuning.method == SumMethod::fast && system.precision == ForcePrecision::single_fixed)
      return multipole::make_cuda_stepper(std::move(system));
    return std::make_unique<CudaStepper>(std::move(system), legal_tuning(*this, tuning).nbody_block);
  }

 private:
  std::string name_;
  std::vector<int> nbody_blocks_;
};

}  // namespace
}  // namespace cuda

std::shared_ptr<const Backend> make_cuda_backend() {
  try {
    return std::make_shared<cuda::CudaBackend>();
  } catch (const BackendError& error) {
    if (!nvidia_driver_has_gpu()) throw BackendError("no NVIDIA GPU with a driver was found");
    throw UnusableGpu(error.what());
  }
}

}  // namespace efield
