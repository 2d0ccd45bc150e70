#include "render/gl/glyph_atlas.hpp"

#include <algorithm>

#include "figure/draw/typeface.hpp"

namespace efield {

void GlyphAtlas::clear() {
  slots_.clear();
  texels_.assign(kWidth, 255);
  next_x_ = 0;
  shelf_y_ = 1;
  changed_ = true;
}

void GlyphAtlas::trim() {
  if (shelf_y_ > kWidth) clear();
}

const GlyphAtlas::Slot& GlyphAtlas::slot(const Typeface& face, std::uint32_t glyph, double size, int shift) {
  const std::tuple key(&face, glyph, size, shift);
  if (const auto known = slots_.find(key); known != slots_.end()) return known->second;

  const GlyphImage image = face.rasterise(glyph, size, 1.0 * shift / kShifts);
  const int width = std::min(image.width, kWidth);
  if (next_x_ + width > kWidth) {
    next_x_ = 0;
    shelf_y_ = static_cast<int>(texels_.size() / kWidth);
  }
  texels_.resize(std::max(texels_.size(), static_cast<std::size_t>(shelf_y_ + image.height) * kWidth));
  for (std::ptrdiff_t row = 0; row < image.height; ++row) {
    std::copy_n(image.coverage.begin() + row * image.width, width,
                texels_.begin() + (shelf_y_ + row) * kWidth + next_x_);
  }
  const Slot placed{next_x_, shelf_y_, image.left, image.top, width, image.height};
  next_x_ += width;
  changed_ = true;
  return slots_[key] = placed;
}

void GlyphAtlas::bind() {
  bind_texture(GL_TEXTURE_2D, texture_, GL_NEAREST);
  if (!changed_) return;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, kWidth, static_cast<GLsizei>(texels_.size() / kWidth), 0, GL_RED,
               GL_UNSIGNED_BYTE, texels_.data());
  changed_ = false;
}

}  // namespace efield
