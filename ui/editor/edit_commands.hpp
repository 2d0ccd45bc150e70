// Edits that keys, menus and the pointer share.
#pragma once

#include <string>
#include <variant>

#include "figure/figure.hpp"
#include "scene/presets.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// Something waiting to be put into the picture.
using Tool = std::variant<ParticleKind, InstrumentKind, const BodyPreset*>;

std::string name_of(Tool tool);

/// The name of the edit that place() makes, so that a drag which follows it can join that edit.
std::string placing_name(Tool tool);

/// Adds it at a pixel, and selects it.
void place(Editor& editor, const FigureSpec& spec, Tool tool, Point at);

void delete_selection(Editor& editor);
void select_all(Editor& editor);
/// Walks through the charges, the bodies and then the instruments.
void select_next(Editor& editor, int direction);

/// Moves the selection by some small steps, or the view if nothing is selected.
void nudge(Editor& editor, const FigureSpec& spec, glm::dvec2 steps);

/// Gives the one selected charge the velocity for a circle around the charge that attracts it most. A free
/// partner gets the opposite momentum, so that the pair stays in place. Throws InputError if there is none.
void put_in_orbit(Editor& editor);

/// The selection as the text of a scene file.
std::string copy_selection(Editor& editor);
/// Adds what is in the text of a scene file, centred on a pixel, or else beside their old
/// places. Throws InputError.
void paste(Editor& editor, const FigureSpec& spec, const std::string& text, std::optional<Point> at);

/// A view of every charge, body and instrument, clear of the window's controls.
View view_of_everything(const World& world, const FigureSpec& spec);
/// If the scene came without a view, and the panel or the picture's edge hides some of it, fits it all in.
void settle_default_view(Editor& editor, glm::ivec2 size, const Style& style);

}  // namespace efield
