// Making steps, and locking, hiding and masking things.
#pragma once

#include "ui/editor/editor.hpp"

namespace efield {

/// Adds the picture as a new step after the one that is shown, or at the end. A run that has begun makes it a
/// step that plays: to the present time or, if it is playing, without end.
void record_step(Editor& editor);

// These need a step to be shown.

/// Records the picture over it. It keeps its caption.
void update_step(Editor& editor);
void edit_step(Editor& editor, const std::string& name, const std::function<void(LessonStep&)>& change);
/// Moves it one place later (+1) or earlier (-1).
void move_step(Editor& editor, int direction);
void delete_step(Editor& editor);

/// Each of these includes all of the things in its set or, if they are all in it already, none.
void toggle_locked(Editor& editor, std::span<const Thing> things);
void toggle_concealed(Editor& editor, ThingSet Concealment::* set, std::span<const Thing> things);
bool has_all(const ThingSet& set, std::span<const Thing> things);

}  // namespace efield
