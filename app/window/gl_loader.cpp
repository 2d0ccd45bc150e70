#include "app/window/gl_loader.hpp"

#include <GL/glew.h>

#include <stdexcept>
#include <string>

namespace efield {

void load_gl() {
  glewExperimental = GL_TRUE;
  // Under EGL and Wayland, GLEW loads everything that we need and then misses GLX.
  const GLenum status = glewInit();
  if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || GLEW_VERSION_3_3 == GL_FALSE)
    throw std::runtime_error(std::string(kGlTooOld));
  glGetError();  // its search for extensions may leave one
}

}  // namespace efield
