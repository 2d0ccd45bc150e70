// Moving, turning and flipping selected charges and bodies together.
#pragma once

#include "figure/figure.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// The box around the selected charges and bodies, of which there must be some.
Bounds bounds_of(const Selection& selection, const World& world);

/// Sets the selected objects of `to` to where the motion takes them from their places in `from`. Velocities
/// turn too.
void move_selected(const Selection& selection, const World& from, const RigidMotion& motion, World& to);

/// Reverses the sign of each selected charge, and of each body's charge or held potential.
void flip_selection(Editor& editor);

/// Whether turning the selection would change anything.
bool can_turn(const Selection& selection, const World& world);
/// The point that it turns about.
glm::dvec2 pivot_of(const Selection& selection, const World& world);
/// Anticlockwise.
void turn_selection(Editor& editor, double degrees);

/// The knob that turns a selection with bodies in it, in pixels, and the foot of its stalk.
struct TurnHandle {
  Point at, foot;
};
std::optional<TurnHandle> turn_handle(const Editor& editor, const FigureSpec& spec);

/// The turn for a drag of that knob. It catches on multiples of 15° near them or, with `in_steps`, always.
RigidMotion turn_between(glm::dvec2 pivot, glm::dvec2 from, glm::dvec2 to, bool in_steps);

}  // namespace efield
