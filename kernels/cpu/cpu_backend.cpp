#include "kernels/cpu/cpu_backend.hpp"

#include <fmt/core.h>
#include <omp.h>

#include "kernels/cpu/cpu_stepper.hpp"
#include "kernels/cpu/exact_field.hpp"
#include "kernels/cpu/field_tiles.hpp"
#include "kernels/grid_sources.hpp"
#include "platform/stopwatch.hpp"

namespace efield {
namespace {

class CpuField final : public FieldEvaluator {
 public:
  KernelReport evaluate(const Sources& sources, const PixelGrid& grid, FieldPlanes out) override {
    const Stopwatch watch;
    const GridSources prepared(sources, grid);
    for (const FieldPass& pass : prepared.passes(prepared.list().data(), out.data, kSourcesPerPass)) {
      run_field_pass(pass);
    }
    return {watch.seconds(), static_cast<double>(grid.pixels() * prepared.list().size())};
  }

  std::vector<FieldSample> evaluate(const Sources& sources, std::span<const Double3> points) override {
    std::vector<FieldSample> samples(points.size());
#pragma omp parallel for
    for (std::size_t i = 0; i < points.size(); ++i) samples[i] = exact_field(sources, points[i]).sample;
    return samples;
  }
};

class CpuBackend final : public Backend {
 public:
  [[nodiscard]] BackendKind kind() const override { return BackendKind::cpu; }

  [[nodiscard]] std::string description() const override {
    const int threads = omp_get_max_threads();
    return fmt::format("{} thread{}, {}", threads, threads == 1 ? "" : "s", vector_instruction_set());
  }

  [[nodiscard]] std::unique_ptr<FieldEvaluator> make_field_evaluator(
      const Tuning& /*tuning*/) const override {
    return std::make_unique<CpuField>();
  }

  [[nodiscard]] std::unique_ptr<Stepper> make_stepper(BodySystem system,
                                                      const Tuning& /*tuning*/) const override {
    return make_cpu_stepper(std::move(system));
  }
};

}  // namespace

std::shared_ptr<const Backend> make_cpu_backend() { return std::make_shared<CpuBackend>(); }

}  // namespace efield
