#pragma once

#include "render/gl/gl_object.hpp"
#include "render/image.hpp"
#include "ui/widgets/controls.hpp"

namespace efield {

/// A painted picture, for showing in a dialog.
class PictureTexture {
 public:
  void set(const Image& image);
  [[nodiscard]] bool empty() const { return empty_; }
  /// Draws nothing while it is empty. `tint` multiplies its colours.
  void draw(const Rect& rect, ImU32 tint = IM_COL32_WHITE) const;

 private:
  GlTexture texture_;
  bool empty_ = true;
};

}  // namespace efield
