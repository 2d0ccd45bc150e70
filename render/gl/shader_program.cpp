#include "render/gl/shader_program.hpp"

#include <fmt/core.h>

#include <array>

#include "platform/embedded.hpp"

namespace efield {

EmbeddedFiles shader_files();

ShaderProgram::ShaderProgram(std::string_view name, std::string_view defines) {
  std::array<char, 2048> log{};
  GLint succeeded = GL_FALSE;
  for (const auto& [stage, extension] : {std::pair{GL_VERTEX_SHADER, "vert"}, {GL_FRAGMENT_SHADER, "frag"}}) {
    const std::string file = fmt::format("{}.{}", name, extension);
    std::string source(embedded_bytes(shader_files(), file));
    source.insert(source.find('\n') + 1, defines);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program_.name(), shader);
    glDeleteShader(shader);  // deletion is deferred while the shader is attached to the program
    glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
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
