#pragma once

#include "physics/sources.hpp"
#include "render/pixel_buffer.hpp"

namespace efield {

/// A rectangle of a picture's pixels.
struct Region {
  int left = 0, top = 0, width = 0, height = 0;
};

/// How far, in seed sizes, the grass-seed texture looks from a pixel.
inline constexpr double kSeedReach = 14;

/// V, Ex and Ey over a region of a picture, as the three layers of a texture.
class FieldTexture {
 public:
  /// Makes room for the region, with one texel for each stride × stride pixels. With a stride above one, the
  /// region must be the whole picture.
  void cover(const Viewport& viewport, Region region, int stride = 1);

  /// Computes `count` rows of texels from `first` on.
  FieldCost compute(PixelBuffer& buffer, FieldEvaluator& evaluator, const Sources& sources, int first,
                    int count);

  void bind() const { bind_texture(GL_TEXTURE_2D_ARRAY, texture_, stride_ == 1 ? GL_NEAREST : GL_LINEAR); }
  [[nodiscard]] int columns() const { return grid_.width; }
  [[nodiscard]] int rows() const { return grid_.height; }
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] const Region& region() const { return region_; }

 private:
  GlTexture texture_;
  PixelGrid grid_;
  Region region_;
  int stride_ = 1;
};

}  // namespace efield
