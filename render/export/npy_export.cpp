#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "physics/space/slice.hpp"
#include "render/export/export.hpp"

namespace efield {
namespace {

/// Version 1.0 of NumPy's format: a magic string, a length, and a dictionary padded to a multiple of 64
/// bytes.
std::string npy_header(int width, int height) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::size_t kTotal = 128, kPrefix = 10;
  std::string header("\x93NUMPY\x01\x00", 8);
  header += {static_cast<char>(kTotal - kPrefix), '\0'};
  header += fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, 3), }}", height, width);
  header.resize(kTotal - 1, ' ');
  return header + '\n';
}

class NpyExport final : public ExportJob {
 public:
  NpyExport(const Snapshot& snapshot, const Viewport& viewport, const Engine& engine,
            const std::filesystem::path& path)
      : sources_(in_axes(snapshot.field, viewport.view.slice)),
        grid_(pixel_grid(viewport.in_slice_axes())),
        evaluator_(engine.make_field_evaluator()),
        file_(path) {
    file_.write(npy_header(grid_.width, grid_.height));
  }

  std::optional<std::filesystem::path> step() override {
    const PixelGrid strip =
        grid_.part(0, done_, grid_.width, rows_per_step(sources_, grid_, done_, *evaluator_));
    std::vector<float> planes(strip.pixels() * FieldPlanes::kCount);
    evaluator_->evaluate(sources_, strip, {planes.data()});
    std::vector<float> interleaved(planes.size());
    for (std::size_t i = 0; i < interleaved.size(); ++i)
      interleaved[i] = planes[i % FieldPlanes::kCount * strip.pixels() + i / FieldPlanes::kCount];
    file_.write({reinterpret_cast<const char*>(interleaved.data()), interleaved.size() * sizeof(float)});
    done_ += strip.height;
    if (done_ < grid_.height) return std::nullopt;
    return file_.commit();
  }

  [[nodiscard]] double progress() const override { return 1.0 * done_ / grid_.height; }
  void continue_on(const Engine& engine) override { evaluator_ = engine.make_field_evaluator(); }

 private:
  Sources sources_;
  PixelGrid grid_;
  std::unique_ptr<FieldEvaluator> evaluator_;
  AtomicFile file_;
  int done_ = 0;
};

}  // namespace

std::unique_ptr<ExportJob> export_npy(const Snapshot& snapshot, const Viewport& viewport,
                                      const Engine& engine, const std::filesystem::path& path) {
  return std::make_unique<NpyExport>(snapshot, viewport, engine, path);
}

}  // namespace efield
