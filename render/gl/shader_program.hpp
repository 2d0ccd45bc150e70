#pragma once

#include <string_view>

#include "render/gl/gl_object.hpp"

namespace efield {

/// The first line of every shader. The files in shaders/ leave it out, and suit either version.
const char* glsl_version();

class ShaderProgram {
 public:
  /// Links the embedded `name`.vert and `name`.frag, with `defines` after their version lines.
  explicit ShaderProgram(std::string_view name, std::string_view defines = {});

  void use() const { glUseProgram(program_.name()); }
  [[nodiscard]] GLint uniform(const char* name) const { return glGetUniformLocation(program_.name(), name); }

 private:
  GlObject<gl_kind::Program> program_;
};

}  // namespace efield
