#pragma once

#include <vector>

#include "ui/pointer.hpp"

namespace efield {

/// What the window draws over the picture and exports do not: the selection, its force and velocity, the
/// selection box, and, `with_reading`, V and E at the pointer.
std::vector<Item> draw_overlay(Lab& lab, Stage& stage, const Pointer& pointer, const Font& font,
                               bool with_reading);

}  // namespace efield
