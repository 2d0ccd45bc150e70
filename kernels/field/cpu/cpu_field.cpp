#include "kernels/field/cpu/cpu_field.hpp"

#include <numeric>

#include "kernels/field/cpu/exact_field.hpp"
#include "kernels/field/cpu/field_tiles.hpp"
#include "kernels/field/cpu/field_tree.hpp"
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
                             .grouped_per_pixel = 130,
                             .grouped_per_source = 2200,
                             .largest_grouped_radius = sheet::SheetField::kLargestRadius};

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
    const auto mask_row = [&](std::size_t row) {
      for (int column = 0; column < grid.width; ++column)
        extended.mask_metal(column, static_cast<int>(row), out.data);
    };
    if (extended.metal.exists()) parallel_for(grid.height, mask_row);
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

  std::vector<double> potentials(const Sources& sources, const Lattice& lattice) override {
    std::vector<double> volts(lattice.size());
    parallel_for(volts.size(),
                 [&](std::size_t i) { volts[i] = exact_field(sources, lattice.node(i)).sample.potential; });
    return volts;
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
    const auto& blocks = sources.points.blocks;
    const LoopOptions threads{.threaded = blocks.size() > 16};
    std::vector<SourceStatistics> of_blocks(blocks.size());
    const auto count_block = [&](std::size_t block) {
      SourceStatistics sum;
      for (std::size_t i = 0; i < blocks[block]->size(); ++i) frame.count((*blocks[block])[i], sum);
      of_blocks[block] = sum;
    };
    parallel_for(blocks.size(), count_block, threads);
    const SourceStatistics statistics =
        std::accumulate(of_blocks.begin(), of_blocks.end(), frame.extended_statistics());
    list_.resize(sources.points.size());
    const auto convert_block = [&](std::size_t block) {
      for (std::size_t i = 0; i < blocks[block]->size(); ++i)
        list_[block * SourceBlock::kCapacity + i] = frame.convert((*blocks[block])[i], statistics.largest);
    };
    parallel_for(blocks.size(), convert_block, threads);
    std::erase_if(list_, [](const GridSource& source) { return source.strength == 0; });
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
