#include "app/window/gl_loader.hpp"

#include <GL/glew.h>

#include <stdexcept>
#include <string>

namespace efield {

void load_gl() {
  glewExperimental = GL_TRUE;
  // Under EGL and Wayland, GLEW loads all that is needed and then reports a missing GLX display, which is
  // harmless.
  const GLenum status = glewInit();
  if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || GLEW_VERSION_3_3 == GL_FALSE)
    throw std::runtime_error(std::string(kGlTooOld));
  glGetError();  // clears an error that GLEW's search for extensions may leave
}

}  // namespace efield
