#pragma once

#include "ui/file_request.hpp"

struct GLFWwindow;

namespace efield {

/// Window::choose_file() for a GLFW window. It returns when the dialog has closed.
bool choose_file_in_system_dialog(GLFWwindow* owner, const FileRequest& request);

}  // namespace efield
