#pragma once

#include <vector>

#include "ui/input/pointer.hpp"

namespace efield {

/// The items that the window draws over the picture and exports omit: the selection, its force and velocity,
/// the selection box and, if `with_reading`, V and E at the pointer.
std::vector<Item> draw_overlay(Editor& editor, SceneView& scene_view, const Pointer& pointer,
                               const Font& font, bool with_reading);

}  // namespace efield
