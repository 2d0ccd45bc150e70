#pragma once

#include "figure/figure.hpp"
#include "physics/dynamics/integrator.hpp"
#include "render/gl/gl_painter.hpp"
#include "render/image.hpp"

namespace efield {

/// Paints figures into memory, tile by tile, with the window's own painter. Needs a current GL context.
class PictureRenderer {
 public:
  PictureRenderer(const Font& font, const Engine& engine);

  void set_engine(const Engine& engine);

  /// Builds the figure's display list, which is valid until the next call.
  const DisplayList& compose(const FigureSpec& spec) { return figure_.draw(spec, *evaluator_).list; }
  const DisplayList& compose(const FigureSpec& spec, const GeometryPtr& geometry) {
    return figure_.draw(spec, geometry).list;
  }

  using Planes = std::vector<float>;
  /// The grids on which paint_rows() needs the field.
  [[nodiscard]] std::vector<PixelGrid> field_grids(const DisplayList& list, int first, int count) const;
  /// Paints `count` rows, starting at row `first`. It computes the field, unless `fields` holds it for each
  /// of field_grids().
  Image paint_rows(const DisplayList& list, int first, int count, std::span<const Planes> fields = {});
  Image paint(const FigureSpec& spec) { return paint_rows(compose(spec), 0, spec.viewport.height); }

  [[nodiscard]] const Engine& engine() const { return engine_; }
  [[nodiscard]] FieldEvaluator& evaluator() { return *evaluator_; }
  [[nodiscard]] const Font& font() const { return font_; }

 private:
  [[nodiscard]] bool holds(const FieldImage& image) const;
  void paint_tile(const DisplayList& list, Region tile, const Planes* field);

  const Font& font_;
  Engine engine_;
  std::unique_ptr<FieldEvaluator> evaluator_;
  Figure figure_;
  GlPainter painter_;
  PixelBuffer buffer_;
  FieldTexture field_;
  /// What `field_` holds, if that is the whole of a 3D view's slice. It serves every tile and every camera.
  std::optional<std::pair<Sources, Viewport>> slice_;
  GlTexture target_;
  GlFramebuffer framebuffer_;
};

}  // namespace efield
