#pragma once

#include "figure/draw/canvas.hpp"
#include "figure/draw/typesetting.hpp"

namespace efield {

/// Typeset lines of text, ready to be placed on a canvas.
class TextBlock {
 public:
  /// Lines are broken to keep it within `most_width` pixels.
  TextBlock(const Canvas& canvas, std::string_view text, const TextStyle& style,
            double most_width = HUGE_VAL);

  [[nodiscard]] bool empty() const { return lines_.empty(); }
  /// In pixels, with the margin that Canvas::tag() has.
  [[nodiscard]] Point size() const { return size_; }

  void draw(Canvas& canvas, Point top_left, Align align = Align::left) const;
  /// Draws it in the middle of a backdrop, and reserves that.
  void tag(Canvas& canvas, const Rect& rect) const;

 private:
  std::vector<Formula> lines_;
  TextStyle style_;
  Point size_{0};
};

}  // namespace efield
