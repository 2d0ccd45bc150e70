#include "app/window/posix/display_errors.hpp"

#include <X11/Xlib.h>

#include "platform/scope_exit.hpp"

namespace efield {

void with_display_errors_ignored(const std::function<void()>& work) {
  const XErrorHandler usual =
      XSetErrorHandler([](Display* /*display*/, XErrorEvent* /*error*/) { return 0; });
  const ScopeExit restore([usual] { XSetErrorHandler(usual); });
  work();
}

}  // namespace efield
