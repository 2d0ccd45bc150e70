#include "render/gl/field_texture.hpp"

#include "platform/scope_exit.hpp"

namespace efield {

void FieldTexture::cover(const Viewport& viewport, Region region, int stride) {
  PixelGrid grid = pixel_grid(viewport, stride);
  if (stride == 1) grid = grid.part(region.left, region.top, region.width, region.height);
  viewport_ = shown_in_ = viewport;
  region_ = region;
  stride_ = stride;
  if (grid.width != grid_.width || grid.height != grid_.height) {
    bind();
    // Single-channel layers are a format that every GPU stores as it is, so the upload is a plain copy.
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R32F, grid.width, grid.height, FieldPlanes::kCount, 0, GL_RED,
                 GL_FLOAT, nullptr);
  }
  grid_ = grid;
}

FieldCost FieldTexture::compute(PixelBuffer& buffer, FieldEvaluator& evaluator, const Sources& sources) {
  // While an unpack buffer is bound, every other upload would read from it.
  const ScopeExit unbind([] { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); });
  const FieldCost cost = buffer.fill(evaluator, sources, grid_);
  upload(buffer.planes());
  return cost;
}

void FieldTexture::upload(const float* planes) const {
  bind();
  glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, grid_.width, grid_.height, FieldPlanes::kCount, GL_RED,
                  GL_FLOAT, planes);
}

Rect FieldTexture::extent() const {
  const Point corner(region_.left, region_.top);
  const Rect own{corner, corner + Point(grid_.width * stride_, grid_.height * stride_)};
  if (!is_displaced()) return own;
  return {shown_in_.to_pixel(viewport_.to_world(own.low)), shown_in_.to_pixel(viewport_.to_world(own.high))};
}

}  // namespace efield
