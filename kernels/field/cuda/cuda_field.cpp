#include "kernels/field/cuda/cuda_field.hpp"

#include "kernels/cuda/charge_kernels.hpp"
#include "kernels/cuda/charge_mirror.hpp"
#include "kernels/field/cpu/extended_field.hpp"
#include "kernels/field/cuda/direct_field.hpp"
#include "kernels/field/cuda/extended_field.hpp"
#include "kernels/field/cuda/fast_field.hpp"
#include "kernels/field/cuda/lattice_sampler.hpp"
#include "platform/parallel.hpp"

namespace efield::cuda {
namespace {

/// Fitted to the crossover benchmark. Launch overhead takes the same time on any GPU, so measured in pairs it
/// grows with the number of multiprocessors.
MethodCosts method_costs() {
  return {.direct_per_pixel = 20,
          .fast_per_pixel = 150,
          .fast_per_call = 3.5e6 * device_attribute(cudaDevAttrMultiProcessorCount),
          .fast_per_source = 1500,
          .fast_per_pair = 1.4,
          .extended_pair = 10 * double_precision_slowdown(),
          .grouped_per_pixel = 800,
          .grouped_per_source = 4700,
          .largest_grouped_radius = kLeafSide};
}

/// Adds the extended sources on the host: at single points there is too little work to be worth a kernel.
std::vector<FieldSample> with_extended(const Sources& sources, std::vector<FieldSample> samples,
                                       std::span<const Double3> points) {
  if (!sources.extended) return samples;
  parallel_for(samples.size(), [&](std::size_t i) {
    ExactField sum{samples[i]};
    add_extended(*sources.extended, sources.radius, project_for_law(sources.law, points[i]), Wanted::all,
                 sum);
    samples[i] = sum.sample;
  });
  return samples;
}

class CudaField final : public FieldEvaluator {
 public:
  explicit CudaField(const Tuning& tuning) : method_(tuning.method), direct_(tuning) {}

  KernelReport evaluate(const Sources& sources, const PixelGrid& grid, FieldPlanes out,
                        const std::stop_token& stop) override {
    if (grid.pixels() == 0) return {};
    const std::size_t floats = grid.pixels() * FieldPlanes::kCount;
    float* planes = out.on_device ? out.data : planes_.reserve(floats);
    stream_.start_timer();
    const bool is_fast = choice(sources, grid).fast;
    const FieldPass pass =
        converter_.convert(charges_of(sources), PixelFrame(sources, grid), planes, stream_);
    stream_.mark_lap();
    const auto fast = is_fast && pass.count > 0 ? fast_.run(pass, stream_, stop) : std::nullopt;
    KernelReport report = fast ? *fast : direct_.run(pass, stream_, stop);
    extended_.add({sources, grid}, is_fast, planes, stream_, stop);
    report.fast = report.fast || (is_fast && pass.count == 0);
    stream_.stop_timer();
    if (!out.on_device) stream_.download({out.data, floats}, planes);
    report.seconds = stream_.timed_seconds();
    report.conversion_seconds = stream_.lap_seconds();
    return report;
  }

  [[nodiscard]] double work(const Sources& sources, const PixelGrid& grid) const override {
    return choice(sources, grid).work;
  }

  std::vector<FieldSample> evaluate(const Sources& sources, std::span<const Double3> points) override {
    return with_extended(
        sources, sampler_.sample(charges_of(sources), sources, points.data(), 0, points.size(), stream_),
        points);
  }

  std::vector<double> potentials(const Sources& sources, const Lattice& lattice) override {
    return lattice_.sample(charges_of(sources), sources, lattice, stream_);
  }

  [[nodiscard]] void* cuda_stream() const override { return stream_.get(); }

 private:
  ChargeSpan charges_of(const Sources& sources) {
    return sources.on_device ? sources.on_device->span() : mirror_.update(sources.points, stream_);
  }

  [[nodiscard]] MethodChoice choice(const Sources& sources, const PixelGrid& grid) const {
    return choose_method(method_, costs_, sources, grid);
  }

  SumMethod method_;
  MethodCosts costs_ = method_costs();
  Stream stream_;
  ChargeMirror mirror_;
  PixelConverter converter_;
  PointSampler sampler_;
  LatticeSampler lattice_;
  DirectField direct_;
  FastField fast_;
  ExtendedField extended_;
  DeviceArray<float> planes_;
};

}  // namespace

std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning) {
  return std::make_unique<CudaField>(tuning);
}

}  // namespace efield::cuda
