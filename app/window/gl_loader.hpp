#pragma once

#include <string_view>

namespace efield {

inline constexpr std::string_view kGlTooOld =
    "this graphics driver does not offer OpenGL 3.3, which efield needs";

/// Loads OpenGL's functions for the current context. Throws if its version is too old.
void load_gl();

}  // namespace efield
