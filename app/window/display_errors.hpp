#pragma once

#include <functional>

namespace efield {

/// Runs `work`, in which a request that the window system refuses merely fails. Xlib would otherwise print
/// the request's numbers and end the program.
void with_display_errors_ignored(const std::function<void()>& work);

}  // namespace efield
