#include "render/field_texture.hpp"

#include "platform/scope_exit.hpp"

namespace efield {

void FieldTexture::cover(const Viewport& viewport, Region region, int stride) {
  PixelGrid grid = pixel_grid(viewport, stride);
  if (stride == 1) grid = grid.part(region.left, region.top, region.width, region.height);
  region_ = region;
  stride_ = stride;
  if (grid.width != grid_.width || grid.height != grid_.height) {
    bind();
    // Single-channel layers are a format that every card stores as it is, so the upload is a plain copy.
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R32F, grid.width, grid.height, FieldPlanes::kCount, 0, GL_RED,
                 GL_FLOAT, nullptr);
  }
  grid_ = grid;
}

FieldCost FieldTexture::compute(PixelBuffer& buffer, FieldEvaluator& evaluator, const Sources& sources,
                                int first, int count) {
  // While an unpack buffer is bound, every other upload would read from it.
  const ScopeExit unbind([] { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); });
  const FieldCost cost = buffer.fill(evaluator, sources, grid_.part(0, first, grid_.width, count));
  bind();
  glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, first, 0, grid_.width, count, FieldPlanes::kCount, GL_RED,
                  GL_FLOAT, nullptr);
  return cost;
}

}  // namespace efield
