#include "render/picture_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "platform/scope_exit.hpp"

namespace efield {
namespace {

constexpr int kTileWidth = 2048;
constexpr int kTileHeight = 1080;

std::vector<Region> tiles_of(const DisplayList& list, int first, int count) {
  std::vector<Region> tiles;
  for (int top = 0; top < count; top += kTileHeight) {
    for (int left = 0; left < list.width; left += kTileWidth)
      tiles.push_back(
          {left, first + top, std::min(kTileWidth, list.width - left), std::min(kTileHeight, count - top)});
  }
  return tiles;
}

/// The part of the field image that a tile needs. Grass seeds reach into it from beyond.
Region field_region(const DisplayList& list, Region tile) {
  if (list.field.is_placed) return {0, 0, list.field.view.width, list.field.view.height};
  const int margin = static_cast<int>(std::ceil(kSeedReach * list.field.seed_size));
  const int left = std::max(0, tile.left - margin);
  const int top = std::max(0, tile.top - margin);
  return {left, top, std::min(list.width, tile.left + tile.width + margin) - left,
          std::min(list.height, tile.top + tile.height + margin) - top};
}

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

bool PictureRenderer::holds(const FieldImage& image) const {
  return image.is_placed && slice_ == std::pair(image.sources, image.view);
}

std::vector<PixelGrid> PictureRenderer::field_grids(const DisplayList& list, int first, int count) const {
  std::vector<PixelGrid> grids;
  if (!list.needs_field() || holds(list.field)) return grids;
  for (const Region tile : tiles_of(list, first, count)) {
    const Region region = field_region(list, tile);
    grids.push_back(pixel_grid(list.field.view).part(region.left, region.top, region.width, region.height));
    if (list.field.is_placed) break;
  }
  return grids;
}

Image PictureRenderer::paint_rows(const DisplayList& list, int first, int count,
                                  std::span<const Planes> fields) {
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
  std::size_t painted = 0;
  for (const Region tile : tiles_of(list, first, count)) {
    paint_tile(list, tile, painted < fields.size() ? &fields[painted++] : nullptr);
    pixels.resize(static_cast<std::size_t>(tile.width) * tile.height);
    glReadPixels(0, 0, tile.width, tile.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    const Colour* pixel = pixels.data();
    for (int row = tile.height - 1; row >= 0; --row) {
      std::uint8_t* out = &image.bytes[image.offset(tile.left, tile.top - first + row)];
      for (int column = 0; column < tile.width; ++column, ++pixel)
        out = std::ranges::copy(std::array{pixel->r, pixel->g, pixel->b}, out).out;
    }
  }
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw std::runtime_error("OpenGL failed with error " + std::to_string(error));
  return image;
}

void PictureRenderer::paint_tile(const DisplayList& list, Region tile, const Planes* field) {
  const FieldImage& image = list.field;
  if (image.is_shown() && !holds(image)) {
    slice_.reset();
    field_.cover(image.view, field_region(list, tile));
    if (field != nullptr) {
      field_.upload(field->data());
    } else {
      field_.compute(buffer_, *evaluator_, image.sources);
    }
    if (image.is_placed) slice_.emplace(image.sources, image.view);
  }
  painter_.paint(list, &field_, tile);
}

}  // namespace efield
