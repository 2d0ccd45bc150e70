// Picking and editing bodies and links.
#pragma once

#include "figure/figure.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// A part of a body that the pointer can take hold of.
struct BodyGrip {
  BodyId body = 0;
  std::optional<ShapeHandle> handle;  ///< None for the body as a whole.
};

/// The handles that a body shows while it is selected, in the flat view of xy.
std::vector<ShapeHandle> handles_of(const Body& body, const FigureSpec& spec);

/// Moves a conductor or a dielectric that was pushed a short way into another back to where they touch.
/// Pushed further, it passes through, which is how it gets inside. A dielectric also snaps flush to a side
/// within `flush_reach` style units.
void stop_at_contact(Body& body, const World& world, const FigureSpec& spec, double flush_reach = 0);

/// The body after its grip was dragged from `from` to `to`, in world coordinates. `just_placed` means that
/// the body was just placed, so the drag sets its size.
Body reshaped(const Body& body, const BodyGrip& grip, bool just_placed, glm::dvec2 from, glm::dvec2 to,
              const FigureSpec& spec);

/// Adds a grounded plate below everything, and selects it.
void add_ground(Editor& editor);

/// Gives every plate and prism that needs one a depth as large as the scene.
void give_depth(Editor& editor);

/// Whether exactly two charges are selected, and they are linked.
bool is_link_selected(const Editor& editor);
/// Links the two selected charges, or removes their link.
void toggle_link(Editor& editor);
/// Links the selected charges to the pivot among them, or else to a new one above them, and frees them. Turns
/// on gravity if there is none, and returns whether it did.
bool hang_selection(Editor& editor);

/// The pinned charge or pivot that a free charge is linked to, or null.
const Charge* pivot_above(const World& world, const Charge& charge);

/// The position for a charge that is dragged to `target`. A free charge linked to a pinned one stays on the
/// circle around it.
glm::dvec3 constrained_by_link(const World& world, const Charge& from, glm::dvec3 target);

}  // namespace efield
