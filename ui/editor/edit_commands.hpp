// Edits that keys, menus and the pointer share.
#pragma once

#include <string>
#include <variant>

#include "figure/figure.hpp"
#include "scene/presets.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// A kind of charge, instrument or body that the user can place in the picture.
using Tool = std::variant<ChargePreset, InstrumentKind, const BodyPreset*>;

std::string name_of(Tool tool);

/// The name of the edit that place() makes, so that a drag which follows it can join that edit.
std::string placing_name(Tool tool);

/// Adds the tool's object at a point of the slice, and selects it.
void place(Editor& editor, const FigureSpec& spec, Tool tool, glm::dvec3 at);

void delete_selection(Editor& editor);
void select_all(Editor& editor);
/// The bodies and regions too.
void select_everything(Editor& editor);
/// Selects the next (+1) or previous (-1) object, cycling through charges, bodies and then instruments.
void select_next(Editor& editor, int direction);

inline constexpr double kLongNudge = 10;

/// Moves the selection along the slice by some small steps. If nothing is selected it pans or, in a view that
/// is not flat, turns the camera and pans only for kLongNudge steps.
void nudge(Editor& editor, const FigureSpec& spec, glm::dvec2 steps);
/// Moves the selection, or else the slice, along the slice's normal.
void nudge_in_depth(Editor& editor, const FigureSpec& spec, double steps);

/// Gives the one selected charge the velocity for a circular orbit around the charge that attracts it most. A
/// free partner gets the opposite momentum, so that the pair stays in place. Throws InputError if no charge
/// attracts it.
void put_in_orbit(Editor& editor);

/// The selection as the text of a scene file.
std::string copy_selection(Editor& editor);
/// Adds the contents of a scene file's text, centred on the pixel `at`, or else beside their old positions.
/// Throws InputError.
void paste(Editor& editor, const FigureSpec& spec, const std::string& text, std::optional<Point> at);

}  // namespace efield
