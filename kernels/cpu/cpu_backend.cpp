#include "kernels/cpu/cpu_backend.hpp"

#include <fmt/core.h>

#include "kernels/field/cpu/cpu_field.hpp"
#include "kernels/field/cpu/field_tiles.hpp"
#include "kernels/multipole/cpu/cpu_sum.hpp"
#include "kernels/nbody/cpu/cpu_forces.hpp"
#include "kernels/nbody/cpu/cpu_stepper.hpp"
#include "kernels/nbody/cpu/sliced_stepper.hpp"
#include "platform/host.hpp"
#include "platform/parallel.hpp"

namespace efield {
namespace {

class CpuBackend final : public Backend {
 public:
  [[nodiscard]] BackendKind kind() const override { return BackendKind::cpu; }

  [[nodiscard]] std::string description() const override {
    const int threads = thread_count();
    return fmt::format("{} thread{}, {}", threads, threads == 1 ? "" : "s", vector_instruction_set());
  }

  [[nodiscard]] MultipoleCost multipole_cost(multipole::Geometry geometry) const override {
    return {0, geometry == multipole::Geometry::space ? 7000.0 : 3000.0};
  }

  [[nodiscard]] std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning) const override {
    return make_cpu_field_evaluator(tuning.method);
  }

  [[nodiscard]] std::unique_ptr<ForceSolver> make_force_solver(const Tuning& tuning) const override {
    if (tuning.method != SumMethod::fast) return make_cpu_force_solver();
    return multipole::make_force_solver(std::make_unique<multipole::CpuSum>());
  }

  [[nodiscard]] std::unique_ptr<Stepper> make_stepper(ParticleSystem system,
                                                      const Tuning& tuning) const override {
    if (system.precision == ForcePrecision::single_fixed &&
        (in_browser() || tuning.method == SumMethod::fast))
      return make_sliced_stepper(std::move(system), tuning.method, slice_seconds());
    return make_cpu_stepper(std::move(system), make_cpu_force_solver());
  }
};

}  // namespace

std::shared_ptr<const Backend> make_cpu_backend() { return std::make_shared<CpuBackend>(); }

}  // namespace efield
