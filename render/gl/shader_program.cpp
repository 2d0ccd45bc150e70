#include "render/gl/shader_program.hpp"

#include <fmt/core.h>

#include <array>

#include "platform/embedded.hpp"
#include "platform/host.hpp"

namespace efield {

EmbeddedFiles shader_files();

const char* glsl_version() { return in_browser() ? "#version 300 es" : "#version 330 core"; }

ShaderProgram::ShaderProgram(std::string_view name, std::string_view defines) {
  // WebGL needs these, and desktop OpenGL ignores them.
  constexpr std::string_view kPrecision =
      "precision highp float; precision highp int; precision highp sampler2D; precision highp "
      "sampler2DArray;\n";
  std::array<char, 2048> log{};
  GLint succeeded = GL_FALSE;
  for (const auto& [stage, extension] : {std::pair{GL_VERTEX_SHADER, "vert"}, {GL_FRAGMENT_SHADER, "frag"}}) {
    const std::string file = fmt::format("{}.{}", name, extension);
    const std::string source =
        fmt::format("{}\n{}{}{}", glsl_version(), kPrecision, defines, embedded_bytes(shader_files(), file));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program_.name(), shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);  // deletion is deferred while the shader is attached to the program
    if (succeeded == GL_FALSE)
      throw std::runtime_error(fmt::format("the graphics driver rejects {}: {}", file, log.data()));
  }
  glLinkProgram(program_.name());
  glGetProgramiv(program_.name(), GL_LINK_STATUS, &succeeded);
  glGetProgramInfoLog(program_.name(), log.size(), nullptr, log.data());
  if (succeeded == GL_FALSE)
    throw std::runtime_error(
        fmt::format("the graphics driver cannot link the {} shader: {}", name, log.data()));
}

}  // namespace efield
