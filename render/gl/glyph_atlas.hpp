#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "figure/draw/font.hpp"
#include "render/gl/gl_object.hpp"

namespace efield {

class Typeface;

/// The glyphs in use, rasterised at their exact sizes. Texel (0, 0) is opaque, for shapes that are not text.
class GlyphAtlas {
 public:
  struct Slot {
    int x, y, left, top, width, height;
  };
  static constexpr int kShifts = 4;

  explicit GlyphAtlas(const Font& font) : font_(font) { clear(); }

  [[nodiscard]] const Font& font() const { return font_; }
  /// `shift` is in 1/kShifts of a pixel.
  const Slot& slot(const Typeface& face, std::uint32_t glyph, double size, int shift);
  /// Call between pictures. Forgets all glyphs if they have piled up.
  void trim();
  /// Binds the texture, uploading any new glyphs.
  void bind();

 private:
  static constexpr int kWidth = 2048;
  void clear();

  const Font& font_;
  GlTexture texture_;
  std::vector<std::uint8_t> texels_;
  std::map<std::tuple<const Typeface*, std::uint32_t, double, int>, Slot> slots_;
  int next_x_ = 0, shelf_y_ = 0;
  bool changed_ = true;
};

}  // namespace efield
