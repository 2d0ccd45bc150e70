#pragma once

#include <memory>

#include "figure/figure.hpp"
#include "render/gl_painter.hpp"
#include "render/live_field.hpp"
#include "ui/lab.hpp"

namespace efield {

/// The picture in the window.
class Stage {
 public:
  Stage(const Font& font, const Engine& engine);

  void set_engine(const Engine& engine);

  /// Brings the picture up to date with the lab and paints it. With `hold_scales`, as during a drag, colours
  /// keep their meaning whatever happens to the field.
  void paint(Lab& lab, glm::ivec2 size, const Style& style, bool hold_scales);
  void paint_over(std::span<const Item> items);

  /// What was last painted.
  [[nodiscard]] const FigureSpec& spec() const { return spec_; }
  [[nodiscard]] const Drawing& drawing() const { return figure_.last_drawing(); }
  [[nodiscard]] const LiveField& field() const { return field_; }
  [[nodiscard]] bool refining() const { return drawing().list.needs_field() && field_.refining(); }

 private:
  void update_scales(const Lab& lab);

  std::unique_ptr<FieldEvaluator> evaluator_;
  Figure figure_;
  LiveField field_;
  GlPainter painter_;
  FigureSpec spec_;
  unsigned scaled_document_ = 0, scaled_revision_ = 0;
  Viewport scaled_viewport_;
};

}  // namespace efield
