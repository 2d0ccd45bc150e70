#pragma once

#include "figure/draw/display_list.hpp"
#include "physics/solved_world.hpp"
#include "render/gl/pixel_buffer.hpp"

namespace efield {

/// A rectangle of a picture's pixels.
struct Region {
  int left = 0, top = 0, width = 0, height = 0;
};

/// How far from a pixel the grass-seed texture (line integral convolution) samples the field, in seed sizes.
inline constexpr double kSeedReach = 14;

/// V, Ex and Ey over a region of a picture, as the three layers of a texture.
class FieldTexture {
 public:
  /// Makes room for the region, with one texel for each stride × stride pixels. With a stride above one, the
  /// region must be the whole picture.
  void cover(const Viewport& viewport, Region region, int stride = 1);

  FieldCost compute(PixelBuffer& buffer, FieldEvaluator& evaluator, const Sources& sources);
  /// Takes planes that were computed elsewhere or, given null, those in the bound unpack buffer.
  void upload(const float* planes) const;

  /// Displays the field in a different viewport from the one that it was computed for, moved and scaled to
  /// fit.
  void show_in(const Viewport& viewport) { shown_in_ = viewport; }
  [[nodiscard]] bool is_displaced() const { return shown_in_ != viewport_; }
  /// Where the texture lies in the picture.
  [[nodiscard]] Rect extent() const;

  /// Whether texels and pixels differ, so that the shader must interpolate.
  [[nodiscard]] bool needs_smoothing() const { return stride_ > 1 || is_displaced(); }

  void bind() const { bind_texture(GL_TEXTURE_2D_ARRAY, texture_, GL_NEAREST); }
  [[nodiscard]] int stride() const { return stride_; }

 private:
  GlTexture texture_;
  PixelGrid grid_;
  Viewport viewport_, shown_in_;
  Region region_;
  int stride_ = 1;
};

}  // namespace efield
