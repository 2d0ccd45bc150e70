#include "kernels/nbody/cuda/cuda_forces.hpp"

#include <optional>

#include "kernels/cuda/charge_kernels.hpp"
#include "kernels/cuda/charge_mirror.hpp"
#include "kernels/nbody/cpu/cpu_forces.hpp"
#include "kernels/nbody/cuda/cuda_stepper.hpp"

namespace efield::cuda {
namespace {

/// Takes device resources only when it first needs them.
class CudaForces final : public ForceSolver {
 public:
  explicit CudaForces(int block) : block_(block) {}

  // Double precision runs on the host: it is used only for small systems, whose sum takes less time than a
  // round trip to the device.
  void load(const ParticleSystem& system) override {
    kernel_.reset();
    if (system.precision == ForcePrecision::double_adaptive) return host_->load(system);
    kernel_.emplace(system, block_);
  }

  void move_pinned(std::size_t index, const Particle& particle) override {
    kernel_ ? kernel_->move_pinned(index, particle.position) : host_->move_pinned(index, particle);
  }

  void sum_at_movers(std::span<const Particle> movers, std::span<PairSums> sums,
                     const std::stop_token& stop) override {
    kernel_ ? kernel_->sum_fields(movers, sums, stop) : host_->sum_at_movers(movers, sums, stop);
  }

  std::vector<FieldSample> sum_at_charges(const Sources& charges, std::size_t first,
                                          std::size_t count) override {
    if (!sampling_) sampling_ = std::make_unique<Sampling>();
    auto& [stream, mirror, sampler] = *sampling_;
    const ChargeSpan on_device =
        charges.on_device ? charges.on_device->span() : mirror.update(charges.points, stream);
    return sampler.sample(on_device, charges, nullptr, first, count, stream);
  }

  [[nodiscard]] std::size_t charges_per_call(std::size_t total) const override {
    return static_cast<std::size_t>(pairs_per_launch() / double_pair_cost() / static_cast<double>(total + 1));
  }

 private:
  struct Sampling {
    Stream stream;
    ChargeMirror mirror;
    PointSampler sampler;
  };

  int block_;
  std::unique_ptr<ForceSolver> host_ = make_cpu_force_solver();
  std::optional<CudaStepper> kernel_;
  std::unique_ptr<Sampling> sampling_;
};

}  // namespace

std::unique_ptr<ForceSolver> make_force_solver(int block) { return std::make_unique<CudaForces>(block); }

}  // namespace efield::cuda
