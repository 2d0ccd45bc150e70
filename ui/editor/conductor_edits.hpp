// Joining, parting and grounding conductors.
#pragma once

#include "ui/editor/editor.hpp"

namespace efield {

/// Writes into an edited world the charges that joined or held conductors had just before, so that they keep
/// them if the edit parts or isolates them. A group whose charge the edit itself sets is left alone.
void keep_present_charges(const SolvedWorld& before, World& after);

/// The body with the charge that it has now, if it is a conductor that shares its charge.
Body with_present_charge(const SolvedWorld& solved, const Body& body);

/// Null unless a conductor is selected.
const Body* selected_conductor(const Editor& editor);
bool selection_has_wires(const Editor& editor);

/// Joins the selected conductor to another by a wire, or cuts the wire between them.
void toggle_wire(Editor& editor, BodyId other);
/// Removes all wires of the selected conductor.
void cut_wires(Editor& editor);
/// Grounds the selected conductor or, if it is grounded, isolates it.
void toggle_ground(Editor& editor);

}  // namespace efield
