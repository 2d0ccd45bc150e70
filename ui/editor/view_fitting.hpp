#pragma once

#include "figure/figure_spec.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// A view of every charge, body, instrument and trail, centred and clear of the window's controls.
View view_of_everything(const World& world, const FigureSpec& spec);

/// Adapts a newly opened scene's view to the window, once. If the scene came without a view and part of it is
/// behind the panel or past the right edge, fits it all in. If the window is upright and cuts off the sides
/// of what a wide one would show, zooms out. On a phone on its side, moves the scene out from behind the
/// panel.
void settle_view(Editor& editor, glm::ivec2 size, const Style& style);

}  // namespace efield
