#include "kernels/field/cpu/cpu_field.hpp"

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/field/cpu/field_tiles.hpp"
#include "kernels/field/cpu/field_tree.hpp"
#include "kernels/field/cpu/sheet/operators.hpp"
#include "kernels/field/cpu/sheet/sheet_field.hpp"
#include "kernels/field/fast_method.hpp"
#include "kernels/field/pixel_frame.hpp"
#include "platform/host.hpp"
#include "platform/parallel.hpp"
#include "platform/stopwatch.hpp"

namespace efield {
namespace {

// Fitted to the crossover benchmark.
constexpr MethodCosts kCosts{.direct_per_pixel = 7,
                             .fast_per_pixel = 17,
                             .fast_per_call = 1e6,
                             .fast_per_source = 300,
                             .fast_per_pair = 1.1,
                             .extended_pair = 14,
                             .grouped_per_pixel = 70,
                             .grouped_per_source = 1100,
                             .largest_grouped_radius = sheet::kCellSide};

MethodCosts costs_here() {
  MethodCosts costs = kCosts;
  if (in_browser()) costs.extended_pair *= 4;  // two doubles a vector, and no fused multiply-add
  return costs;
}

class CpuField final : public FieldEvaluator {
 public:
  explicit CpuField(SumMethod method) : method_(method) {}

  KernelReport evaluate(const Sources& sources, const PixelGrid& grid, FieldPlanes out,
                        const std::stop_token& stop) override {
    const Stopwatch watch;
    const FieldPass pass = to_pixel_units(sources, grid, out.data);
    const ExtendedPass extended(sources, grid);
    const MethodChoice choice = choose_method(method_, costs_here(), sources, grid);
    KernelReport report{.fast = choice.fast};
    if (report.fast) {
      report.pairs =
          choice.grouped ? sum_with_sheet(pass, extended, stop) : sum_by_tree(pass, extended, nullptr, stop);
    } else {
      sum_directly(pass, extended, stop);
      report.pairs = static_cast<double>(grid.pixels()) * static_cast<double>(list_.size() + extended.count);
    }
    report.seconds = watch.seconds();
    return report;
  }

  [[nodiscard]] double work(const Sources& sources, const PixelGrid& grid) const override {
    return choose_method(method_, costs_here(), sources, grid).work;
  }

  std::vector<FieldSample> evaluate(const Sources& sources, std::span<const Double3> points) override {
    std::vector<FieldSample> samples(points.size());
    parallel_for(points.size(), [&](std::size_t i) { samples[i] = exact_field(sources, points[i]).sample; });
    return samples;
  }

 private:
  double sum_with_sheet(FieldPass pass, const ExtendedPass& extended, const std::stop_token& stop) {
    const std::span<const GridSource> rest = sheet_.take_sources(pass);
    if (rest.empty() && extended.count == 0) return sheet_.sum(nullptr, stop);
    PixelSums of_sheet(pass.width, pass.height);
    const double pairs = sheet_.sum(&of_sheet, stop);
    pass.sources = rest.data(), pass.count = static_cast<int>(rest.size());
    return pairs + sum_by_tree(pass, extended, &of_sheet, stop);
  }

  FieldPass to_pixel_units(const Sources& sources, const PixelGrid& grid, float* planes) {
    const PixelFrame frame(sources, grid);
    SourceStatistics statistics = frame.extended_statistics();
    for (const auto& block : sources.points.blocks) {
      for (std::size_t i = 0; i < block->size(); ++i) frame.count((*block)[i], statistics);
    }
    list_.clear();
    for (const auto& block : sources.points.blocks) {
      for (std::size_t i = 0; i < block->size(); ++i) {
        if (const GridSource source = frame.convert((*block)[i], statistics.largest); source.strength != 0)
          list_.push_back(source);
      }
    }
    return frame.pass(statistics, list_.data(), static_cast<int>(list_.size()), planes);
  }

  SumMethod method_;
  std::vector<GridSource> list_;
  sheet::SheetField sheet_;
};

}  // namespace

std::unique_ptr<FieldEvaluator> make_cpu_field_evaluator(SumMethod method) {
  return std::make_unique<CpuField>(method);
}

}  // namespace efield
