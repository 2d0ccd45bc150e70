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

  /// Paints `count` rows, starting at row `first`, of a list that was composed for `spec`.
  Image paint_rows(const DisplayList& list, const FigureSpec& spec, int first, int count);

  Image paint(const FigureSpec& spec) { return paint_rows(compose(spec), spec, 0, spec.viewport.height); }

  [[nodiscard]] FieldEvaluator& evaluator() { return *evaluator_; }
  [[nodiscard]] const Font& font() const { return font_; }

 private:
  void paint_tile(const DisplayList& list, const FigureSpec& spec, Region tile);

  const Font& font_;
  Engine engine_;
  std::unique_ptr<FieldEvaluator> evaluator_;
  Figure figure_;
  GlPainter painter_;
  PixelBuffer buffer_;
  FieldTexture field_;
  GlTexture target_;
  GlFramebuffer framebuffer_;
};

}  // namespace efield
