// RAII owners for OpenGL objects. Each must be destroyed before its context.
#pragma once

#include <GL/glew.h>

namespace efield {

template <class Kind>
class GlObject {
 public:
  GlObject() { Kind::create(name_); }
  ~GlObject() { Kind::destroy(name_); }
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

namespace gl_kind {
struct Buffer {
  static void create(GLuint& name) { glGenBuffers(1, &name); }
  static void destroy(GLuint name) { glDeleteBuffers(1, &name); }
};
struct Texture {
  static void create(GLuint& name) { glGenTextures(1, &name); }
  static void destroy(GLuint name) { glDeleteTextures(1, &name); }
};
struct VertexArray {
  static void create(GLuint& name) { glGenVertexArrays(1, &name); }
  static void destroy(GLuint name) { glDeleteVertexArrays(1, &name); }
};
struct Framebuffer {
  static void create(GLuint& name) { glGenFramebuffers(1, &name); }
  static void destroy(GLuint name) { glDeleteFramebuffers(1, &name); }
};
struct Program {
  static void create(GLuint& name) { name = glCreateProgram(); }
  static void destroy(GLuint name) { glDeleteProgram(name); }
};
}  // namespace gl_kind

using GlBuffer = GlObject<gl_kind::Buffer>;
using GlTexture = GlObject<gl_kind::Texture>;
using GlVertexArray = GlObject<gl_kind::VertexArray>;
using GlFramebuffer = GlObject<gl_kind::Framebuffer>;

/// Binds the texture, clamped at its edges and without mipmaps.
inline void bind_texture(GLenum target, const GlTexture& texture, GLint filter) {
  glBindTexture(target, texture.name());
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace efield
