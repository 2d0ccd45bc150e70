#pragma once

#include <vector>

#include "ui/input/pointer.hpp"
#include "ui/lecture/presenter.hpp"

namespace efield {

/// The items that the window draws over the picture and exports omit: the selection, its force and velocity,
/// the selection box, the presenter's ink and, if `with_reading`, V and E at the pointer.
std::vector<Item> draw_overlay(Editor& editor, SceneView& scene_view, const Pointer& pointer,
                               const Presenter& presenter, const Font& font, bool with_reading);

}  // namespace efield
