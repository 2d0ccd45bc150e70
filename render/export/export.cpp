#include "render/export/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/errors.hpp"
#include "platform/host.hpp"
#include "render/export/export_painter.hpp"
#include "render/export/png_writer.hpp"
#include "render/export/vector_writers.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

constexpr int kMostPixelsPerStep = 1 << 22;

int rows_per_step(const DisplayList& list, int done, const FieldEvaluator& evaluator) {
  if (list.needs_field() && !list.field.is_placed)
    return efield::rows_per_step(list.field.sources, pixel_grid(list.field.view), done, evaluator);
  return std::min(list.height - done, kMostPixelsPerStep / list.width);
}

class PngExport final : public ExportJob {
 public:
  PngExport(FigureSpec spec, PictureRenderer& renderer, const fs::path& path, AtomicFile::IfExists if_exists)
      : spec_(std::move(spec)),
        painter_(renderer),
        file_(path, if_exists),
        list_(painter_.compose(spec_)),
        png_(spec_.viewport.width, spec_.viewport.height,
             [this](std::string_view bytes) { file_.write(bytes); }) {}

  std::optional<fs::path> step() override {
    if (!list_) list_ = painter_.compose(spec_);
    if (!list_) return std::nullopt;
    const int rows = rows_per_step(*list_, done_, painter_.renderer().evaluator());
    const std::optional<Image> strip = painter_.paint_rows(*list_, spec_.snapshot->world, done_, rows);
    if (!strip) return std::nullopt;
    png_.add_rows(*strip);
    done_ += rows;
    if (done_ < spec_.viewport.height) return std::nullopt;
    png_.finish();
    return file_.commit();
  }

  [[nodiscard]] double progress() const override { return 1.0 * done_ / spec_.viewport.height; }
  void continue_on(const Engine& engine) override { painter_.set_engine(engine); }

 private:
  FigureSpec spec_;
  ExportPainter painter_;
  AtomicFile file_;
  std::optional<DisplayList> list_;
  PngWriter png_;
  int done_ = 0;
};

class VectorExport final : public ExportJob {
 public:
  using Encoder = std::string (*)(const DisplayList&, const Image&, const std::string&, const Font&);

  VectorExport(FigureSpec spec, PictureRenderer& renderer, const fs::path& path, Encoder encode)
      : spec_(std::move(spec)), painter_(renderer), file_(path), encode_(encode) {
    compose();
  }

  std::optional<fs::path> step() override {
    if (!list_ && !compose()) return std::nullopt;
    if (field_.height < background_.height) {
      const int rows = rows_per_step(background_, field_.height, painter_.renderer().evaluator());
      const std::optional<Image> strip =
          painter_.paint_rows(background_, spec_.snapshot->world, field_.height, rows);
      if (!strip) return std::nullopt;
      field_.bytes.insert(field_.bytes.end(), strip->bytes.begin(), strip->bytes.end());
      field_.height += rows;
      return std::nullopt;
    }
    file_.write(encode_(*list_, field_, spec_.title, painter_.renderer().font()));
    return file_.commit();
  }

  [[nodiscard]] double progress() const override {
    return 0.8 * field_.height / std::max(1, background_.height);
  }
  void continue_on(const Engine& engine) override { painter_.set_engine(engine); }

 private:
  /// Returns whether the lists are ready.
  bool compose() {
    list_ = painter_.compose(spec_);
    if (!list_ || !list_->needs_field()) return list_.has_value();
    // The background is smooth, so more pixels than this only swell the file.
    constexpr double kLongestSide = 3000;
    FieldImage image = list_->field;
    const double shrink = std::min(1.0, kLongestSide / std::max(image.view.width, image.view.height));
    for (int* side : {&image.view.width, &image.view.height})
      *side = std::max(1, static_cast<int>(std::lround(*side * shrink)));
    for (FieldImage::Zone& zone : image.zones) {
      for (Quad& part : zone.parts) std::ranges::for_each(part, [&](Point& corner) { corner *= shrink; });
    }
    image.seed_size *= shrink;
    image.is_placed = false;
    background_ = {image.view.width, image.view.height, list_->background, image};
    field_.width = background_.width;
    return true;
  }

  FigureSpec spec_;
  ExportPainter painter_;
  AtomicFile file_;
  std::optional<DisplayList> list_;
  DisplayList background_;
  Encoder encode_;
  Image field_;
};

}  // namespace

int rows_per_step(const Sources& sources, const PixelGrid& grid, int done, const FieldEvaluator& evaluator) {
  const double seconds = std::min(evaluator.cuda_stream() != nullptr ? 0.2 : 1.0, slice_seconds());
  // Every step has to process all the sources, and that overhead would dominate a very short step.
  const double most_work =
      std::max(seconds * first_guess_at_speed(evaluator), 5e3 * static_cast<double>(sources.points.size()));
  int rows = std::min(grid.height - done, kMostPixelsPerStep / grid.width);
  while (rows > 1 && evaluator.work(sources, grid.part(0, done, grid.width, rows)) > most_work) rows /= 2;
  return rows;
}

std::unique_ptr<ExportJob> export_picture(FigureSpec spec, PictureRenderer& renderer, const fs::path& path,
                                          AtomicFile::IfExists if_exists) {
  spec.snapshot = on_host(spec.snapshot);  // so that the display list outlives a failure of the GPU
  const std::string extension = extension_of(path);
  if (extension == ".png") return std::make_unique<PngExport>(std::move(spec), renderer, path, if_exists);
  if (extension == ".svg") return std::make_unique<VectorExport>(std::move(spec), renderer, path, encode_svg);
  if (extension == ".pdf") return std::make_unique<VectorExport>(std::move(spec), renderer, path, encode_pdf);
  throw InputError(fmt::format("{}: a picture's name must end in .png, .svg or .pdf", path.string()));
}

}  // namespace efield
