#pragma once

#include <string_view>

namespace efield {

inline constexpr std::string_view kGlTooOld =
    "efield needs OpenGL 3.3, which this graphics driver does not offer";

/// Loads OpenGL's functions for the current context. Throws if its version is too old.
void load_gl();

}  // namespace efield
