#include "app/window/windows.hpp"
#include "platform/errors.hpp"

namespace efield {

std::unique_ptr<Window> open_glut_window(std::optional<glm::ivec2> /*size*/) {
  throw InputError("--window: on Windows, efield has only glfw");
}

}  // namespace efield
