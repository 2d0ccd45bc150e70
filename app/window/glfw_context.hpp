#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace efield {

/// Creates a window, with any hints already given, and makes its OpenGL 3.3 core context current. Throws if
/// the driver has none. glfwTerminate() destroys it.
GLFWwindow* create_glfw_context(int width, int height);

}  // namespace efield
