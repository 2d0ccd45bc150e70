#include "render/picture_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "platform/scope_exit.hpp"

namespace efield {
namespace {

constexpr int kTileWidth = 2048;
constexpr int kTileHeight = 1080;

}  // namespace

PictureRenderer::PictureRenderer(const Font& font, const Engine& engine)
    : font_(font), figure_(font), painter_(font) {
  set_engine(engine);
}

void PictureRenderer::set_engine(const Engine& engine) {
  if (engine == engine_) return;
  evaluator_ = engine.make_field_evaluator();
  engine_ = engine;
}

Image PictureRenderer::paint_rows(const DisplayList& list, const FigureSpec& spec, int first, int count) {
  glGetError();  // clears any error left by earlier GL calls
  Image image(list.width, count);
  bind_texture(GL_TEXTURE_2D, target_, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, std::min(kTileWidth, list.width), std::min(kTileHeight, count), 0,
               GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  const ScopeExit unbind([] { glBindFramebuffer(GL_FRAMEBUFFER, 0); });
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target_.name(), 0);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw std::runtime_error("the graphics driver cannot draw off screen");

  std::vector<Colour> pixels;
  for (int top = 0; top < count; top += kTileHeight) {
    for (int left = 0; left < list.width; left += kTileWidth) {
      const Region tile{left, first + top, std::min(kTileWidth, list.width - left),
                        std::min(kTileHeight, count - top)};
      paint_tile(list, spec, tile);
      pixels.resize(static_cast<std::size_t>(tile.width) * tile.height);
      glReadPixels(0, 0, tile.width, tile.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
      const Colour* pixel = pixels.data();
      for (int row = top + tile.height - 1; row >= top; --row) {
        std::uint8_t* out = &image.bytes[image.offset(left, row)];
        for (int column = 0; column < tile.width; ++column, ++pixel)
          out = std::ranges::copy(std::array{pixel->r, pixel->g, pixel->b}, out).out;
      }
    }
  }
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw std::runtime_error("OpenGL failed with error " + std::to_string(error));
  return image;
}

void PictureRenderer::paint_tile(const DisplayList& list, const FigureSpec& spec, Region tile) {
  if (list.needs_field()) {
    const int margin = static_cast<int>(std::ceil(kSeedReach * list.field.seed_size));
    const int left = std::max(0, tile.left - margin);
    const int top = std::max(0, tile.top - margin);
    field_.cover(spec.viewport, {left, top, std::min(list.width, tile.left + tile.width + margin) - left,
                                 std::min(list.height, tile.top + tile.height + margin) - top});
    field_.compute(buffer_, *evaluator_, spec.snapshot->field);
  }
  painter_.paint(list, &field_, tile);
}

}  // namespace efield
