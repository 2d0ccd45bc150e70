#pragma once

#include <functional>

namespace efield {

/// Runs `work` with X protocol errors ignored. By default Xlib prints the error and ends the program.
void with_display_errors_ignored(const std::function<void()>& work);

}  // namespace efield
