#include "app/window/glfw_context.hpp"

#include <stdexcept>
#include <string>

#include "app/window/gl_loader.hpp"

namespace efield {

GLFWwindow* create_glfw_context(int width, int height) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  GLFWwindow* window = glfwCreateWindow(width, height, "efield", nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error(std::string(kGlTooOld));
  glfwMakeContextCurrent(window);
  load_gl();
  return window;
}

}  // namespace efield
