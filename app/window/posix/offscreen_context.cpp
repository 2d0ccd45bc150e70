#include "app/window/offscreen_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <stdexcept>
#include <vector>

#include "app/window/gl_loader.hpp"

namespace efield {
namespace {

std::vector<EGLDisplay> candidate_displays() {
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT")))
    query(devices.size(), devices.data(), &count);
  std::vector<EGLDisplay> displays;
  displays.reserve(count + 1);
  for (EGLint i = 0; i < count; ++i)
    displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
  displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  return displays;
}

bool make_context_current(EGLDisplay display) {
  constexpr std::array<EGLint, 7> kAttributes{EGL_CONTEXT_MAJOR_VERSION,
                                              3,
                                              EGL_CONTEXT_MINOR_VERSION,
                                              3,
                                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                              EGL_NONE};
  if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return false;
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data());
  return context != EGL_NO_CONTEXT &&
         eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

}  // namespace

// Terminating a display destroys its contexts.
void OffscreenContext::Release::operator()(void* owner) const {
  eglMakeCurrent(owner, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(owner);
}

OffscreenContext::OffscreenContext() {
  for (EGLDisplay display : candidate_displays()) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) continue;
    owner_.reset(display);
    if (!make_context_current(display)) continue;
    load_gl();
    return;
  }
  throw std::runtime_error(
      "no OpenGL 3.3 is available to draw with; on Debian or Ubuntu, install libegl-mesa0 and "
      "libgl1-mesa-dri");
}

}  // namespace efield
