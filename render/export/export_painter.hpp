#pragma once

#include <optional>
#include <stop_token>

#include "platform/worker.hpp"
#include "render/picture_renderer.hpp"

namespace efield {

/// Paints for one export. For a large scene, a worker computes the geometry and the field, so that the
/// window's thread only draws. Until they are ready a call returns nothing, and must be repeated unchanged.
class ExportPainter {
 public:
  explicit ExportPainter(PictureRenderer& renderer) : renderer_(renderer) {}
  ~ExportPainter() { stop_.request_stop(); }
  ExportPainter(const ExportPainter&) = delete;
  ExportPainter& operator=(const ExportPainter&) = delete;

  /// As in PictureRenderer.
  std::optional<DisplayList> compose(const FigureSpec& spec);
  std::optional<Image> paint_rows(const DisplayList& list, const World& world, int first, int count);

  /// Drops the work in progress, which the next call begins again.
  void set_engine(const Engine& engine);
  [[nodiscard]] PictureRenderer& renderer() const { return renderer_; }

 private:
  std::shared_ptr<FieldEvaluator> workers_evaluator();

  PictureRenderer& renderer_;
  std::shared_ptr<FieldEvaluator> evaluator_;
  std::stop_source stop_;
  std::future<GeometryPtr> geometry_;
  std::future<std::vector<PictureRenderer::Planes>> fields_;
  Worker worker_;
};

}  // namespace efield
