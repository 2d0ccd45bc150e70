#include "app/window/offscreen_context.hpp"

#include <stdexcept>
#include <string>

#include "app/window/gl_loader.hpp"
#include "app/window/glfw_context.hpp"

namespace efield {

// Terminating GLFW destroys the window and its context.
void OffscreenContext::Release::operator()(void* /*owner*/) const { glfwTerminate(); }

// Windows gives a context only to a window, so this one has a window that is never shown.
OffscreenContext::OffscreenContext() {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error(std::string(kGlTooOld));
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  owner_.reset(create_glfw_context(1, 1));
}

}  // namespace efield
