// What differs between a program on a desktop and a page in a browser, for the code that is common to both.
#pragma once

#include <string_view>

namespace efield {

/// In a browser there is one thread, the user has no folders, and some keys are the browser's own.
bool in_browser();

/// The seconds for which one step of background work may run. Infinite where that work has its own thread.
double slice_seconds();

/// The name of the key that Modifiers::ctrl stands for.
std::string_view control_key_name();

}  // namespace efield
