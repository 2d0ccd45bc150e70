#include "render/export/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/errors.hpp"
#include "platform/host.hpp"
#include "render/export/export_painter.hpp"
#include "render/export/png_writer.hpp"
#include "render/export/vector_page.hpp"
#include "render/export/vector_writers.hpp"

namespace efield {
namespace fs = std::filesystem;
namespace {

constexpr int kMostPixelsPerStep = 1 << 22;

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
  VectorExport(FigureSpec spec, PictureRenderer& renderer, const fs::path& path)
      : title_(spec.title),
        font_(renderer.font()),
        is_pdf_(extension_of(path) == ".pdf"),
        file_(path),
        page_(std::move(spec), renderer) {}

  std::optional<fs::path> step() override {
    if (!page_.step()) return std::nullopt;
    if (is_pdf_) {
      PdfWriter pdf(title_, font_);
      pdf.add_page(page_.list(), page_.field());
      file_.write(pdf.finish());
    } else {
      file_.write(encode_svg(page_.list(), page_.field(), title_, font_));
    }
    return file_.commit();
  }

  [[nodiscard]] double progress() const override { return 0.8 * page_.progress(); }
  void continue_on(const Engine& engine) override { page_.set_engine(engine); }

 private:
  std::string title_;
  const Font& font_;
  bool is_pdf_;
  AtomicFile file_;
  VectorPage page_;
};

}  // namespace

int rows_per_step(const DisplayList& list, int done, const FieldEvaluator& evaluator) {
  if (list.needs_field() && !list.field.is_placed)
    return rows_per_step(list.field.sources, pixel_grid(list.field.view), done, evaluator);
  return std::min(list.height - done, kMostPixelsPerStep / list.width);
}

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
  if (extension == ".svg" || extension == ".pdf")
    return std::make_unique<VectorExport>(std::move(spec), renderer, path);
  throw InputError(fmt::format("{}: a picture's name must end in .png, .svg or .pdf", path.string()));
}

}  // namespace efield
