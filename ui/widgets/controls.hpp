// The small controls that panels and dialogs are made of. Users' text goes through these as text, never as a
// format string or a widget's label.
#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "figure/draw/display_list.hpp"
#include "scene/display.hpp"
#include "scene/units/quantity.hpp"

namespace efield {

inline constexpr double kFontPixels = 16;
/// The significant digits of a value that the panel shows and the user cannot edit.
inline constexpr int kReadingDigits = 4;

enum class UiFont { regular, bold, small };
inline ImFont* ui_font(UiFont font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

/// Converts unscaled pixels to pixels at the present UI scale.
float px(double units);
inline ImVec2 im_point(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline ImU32 im_colour(Colour colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }
Rect window_rect();
/// The width of each of two controls that share a row.
float half_width();

/// An integer that Dear ImGui keeps between frames, under `name` in the present ID scope.
inline int& remembered(const char* name) { return *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name)); }

/// Records the item that was just drawn in the frame's ControlMap. The controls in this file call it
/// themselves.
void name_control(std::string_view name);
void name_area(std::string_view name, const Rect& area);
/// Wraps a Dear ImGui call: records its item with name_control() and returns `result`.
bool named_control(std::string_view name, bool result);

bool button(const char* label, ImVec2 size = {});
bool checkbox(const char* label, bool* value);
bool radio_button(const char* label, bool active);

void tooltip(std::string_view text);
void wrapped_text(std::string_view text);
void muted_text(std::string_view text);
void bold_text(std::string_view text);

/// A whole row, or the left or the right half of one, for a name of a letter or two.
enum class Cell { row, left, right };

/// Writes a name at the left of a cell, and sizes the next control to fill the rest.
void row_label(const char* label, std::string_view help, Cell cell = Cell::row);
/// A button that is lit while `active`.
bool toggle_button(const char* label, bool active, ImVec2 size = {});
/// A group of rows that folds away. Calls `draw` while it is open.
void section(const char* title, const std::function<void()>& draw);
void value_row(const char* label, std::string_view value, std::string_view help);

/// A drop-down list. Returns the index that was picked.
std::optional<std::size_t> choice_row(const char* label, std::span<const std::string> choices,
                                      std::size_t current, std::string_view help);
std::optional<ThemeKind> theme_row(ThemeKind current);
bool integer_row(const char* label, int& value, int least, int most, std::string_view help);

/// A selectable row of a list or menu. The text is shown verbatim, even if it contains "##".
bool selectable_text(std::string_view text, bool selected = false, ImGuiSelectableFlags flags = 0);

}  // namespace efield
