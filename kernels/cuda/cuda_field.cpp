#include "kernels/cuda/cuda_field.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/cuda/runtime.hpp"
#include "kernels/grid_sources.hpp"
#include "platform/errors.hpp"

namespace efield::cuda {
namespace {

unsigned tiles_over(int pixels, unsigned tile) { return (pixels + tile - 1) / tile; }

class CudaField final : public FieldEvaluator {
 public:
  explicit CudaField(const Tuning& tuning)
      : kernel_(field_kernel_for(tuning.pixels_per_thread)),
        block_(kTileThreadsAcross, tuning.field_block / kTileThreadsAcross),
        shape_(describe_launch(kernel_.function, tuning.field_block, 0)) {}

  KernelReport evaluate(const Sources& sources, const PixelGrid& grid, FieldPlanes out) override {
    if (grid.pixels() == 0) return shape_;
    const GridSources prepared(sources, grid);
    const std::size_t floats = grid.pixels() * FieldPlanes::kCount;
    float* planes = out.on_device ? out.data : planes_.reserve(floats);
    const GridSource* list = grid_sources_.assign(prepared.list(), stream_);
    const dim3 tiles(tiles_over(grid.width, block_.x * kernel_.columns),
                     tiles_over(grid.height, block_.y * kernel_.rows));
    const auto per_launch = static_cast<int>(std::clamp<double>(
        pairs_per_launch() / static_cast<double>(grid.pixels()), kSourcesPerBlock, kSourcesPerPass));

    stream_.start_timer();
    for (FieldPass& pass : prepared.passes(list, planes, per_launch)) {
      stream_.launch(kernel_.function, tiles, block_, &pass);
    }
    stream_.stop_timer();
    if (!out.on_device) stream_.download({out.data, floats}, planes);

    KernelReport report = shape_;
    report.seconds = stream_.timed_seconds();
    report.pairs = static_cast<double>(grid.pixels() * prepared.list().size());
    return report;
  }

  std::vector<FieldSample> evaluate(const Sources& sources, std::span<const Double3> points) override {
    std::vector<FieldSample> samples(points.size());
    const PointSources& from = sources.points;
    PointsPass pass{x_.assign(from.x, stream_),      y_.assign(from.y, stream_),
                    z_.assign(from.z, stream_),      strength_.assign(from.strength, stream_),
                    static_cast<int>(from.size()),   sources.radius * sources.radius,
                    points_.assign(points, stream_), samples_.reserve(points.size())};
    constexpr double kDoubleSlowdown = 128;  // per pair, on a consumer card
    const auto per_launch = static_cast<std::size_t>(
        std::max(1.0, pairs_per_launch() / kDoubleSlowdown / static_cast<double>(from.size() + 1)));
    for (std::size_t done = 0; done < points.size(); done += per_launch) {
      pass.points = points_.get() + done;
      pass.samples = samples_.get() + done;
      const auto blocks = static_cast<unsigned>(std::min(per_launch, points.size() - done));
      stream_.launch(points_kernel(), blocks, kPointsBlock, &pass);
    }
    stream_.download(std::span(samples), samples_.get());
    return samples;
  }

  [[nodiscard]] void* cuda_stream() const override { return stream_.get(); }

 private:
  FieldKernel kernel_;
  dim3 block_;
  KernelReport shape_;
  Stream stream_;
  DeviceArray<GridSource> grid_sources_;
  DeviceArray<float> planes_;
  DeviceArray<double> x_, y_, z_, strength_;
  DeviceArray<Double3> points_;
  DeviceArray<FieldSample> samples_;
};

}  // namespace

const FieldKernel& field_kernel_for(int pixels_per_thread) {
  for (const FieldKernel& kernel : field_kernels()) {
    if (kernel.columns * kernel.rows == pixels_per_thread) return kernel;
  }
  throw BackendError(fmt::format("no field kernel has {} pixels per thread", pixels_per_thread));
}

std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning) {
  return std::make_unique<CudaField>(tuning);
}

}  // namespace efield::cuda
