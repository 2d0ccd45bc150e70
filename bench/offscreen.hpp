#pragma once

#include "app/window/offscreen_context.hpp"
#include "figure/draw/font.hpp"
#include "render/gl/gl_object.hpp"
#include "scene/viewport.hpp"

namespace efield::bench {

/// A context with a framebuffer of this size bound in it.
struct Offscreen {
  Viewport viewport;
  OffscreenContext context;
  Font font;
  GlTexture target;
  GlFramebuffer framebuffer;

  explicit Offscreen(glm::ivec2 size = {1920, 1080}) : viewport{{}, size.x, size.y} {
    bind_texture(GL_TEXTURE_2D, target, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, viewport.width, viewport.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.name(), 0);
  }

  /// The planes of the field texture that was painted last.
  [[nodiscard]] std::vector<float> field_planes() const {
    std::vector<float> planes(std::size_t{3} * viewport.width * viewport.height);
    glGetTexImage(GL_TEXTURE_2D_ARRAY, 0, GL_RED, GL_FLOAT, planes.data());
    return planes;
  }
};

}  // namespace efield::bench
