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
#include "ui/notices.hpp"

namespace efield {

inline constexpr double kFontPixels = 16;
/// The significant digits of a value that the panel shows and the user cannot edit.
inline constexpr int kReadingDigits = 4;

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
/// Wraps a Dear ImGui call: records its item with name_control() and returns `result`.
bool named_control(std::string_view name, bool result);

bool button(const char* label, ImVec2 size = {});
bool checkbox(const char* label, bool* value);
bool radio_button(const char* label, bool active);

void tooltip(std::string_view text);
void wrapped_text(std::string_view text);
void muted_text(std::string_view text);
void bold_text(std::string_view text);

/// Writes a name in the left column, and sizes the next control to fill the right one.
void row_label(const char* label, std::string_view help);
void value_row(const char* label, std::string_view value, std::string_view help);

/// A drop-down list. Returns the index that was picked.
std::optional<std::size_t> choice_row(const char* label, std::span<const std::string> choices,
                                      std::size_t current, std::string_view help);
std::optional<ThemeKind> theme_row(ThemeKind current);
bool integer_row(const char* label, int& value, int least, int most, std::string_view help);

/// A selectable row of a list or menu. The text is shown verbatim, even if it contains "##".
bool selectable_text(std::string_view text, bool selected = false, ImGuiSelectableFlags flags = 0);

/// Fields that are typed into. A value is taken on Enter or on leaving the field; a bad one gets a notice.
class Form {
 public:
  explicit Form(Notices& notices) : notices_(notices) {}

  /// The size of one pixel of the picture in metres, which is the step for dragging a position.
  double pixel_size = 1;
  [[nodiscard]] Notices& notices() { return notices_; }

  /// A field for a quantity with its unit. Returns the new value if one was entered. Dragging the label
  /// changes the value too: by `step` a pixel, or in proportion if `step` is zero.
  std::optional<double> quantity(const char* label, double value, Measure measure, std::string_view help,
                                 double step = 0);

  /// A value that is automatic until one is typed; clearing the field makes it so again. Returns whether it
  /// changed.
  bool optional_quantity(const char* label, std::optional<double>& value, std::string_view automatic,
                         Measure measure, std::string_view help);

  std::optional<std::string> text(const char* label, const std::string& value, std::string_view help);

  /// Gives the keyboard focus to the next field drawn with this label.
  void focus(std::string label) { focus_ = std::move(label); }

 private:
  std::optional<std::string> field(const char* label, const std::string& value, const std::string& hint,
                                   std::string_view help);
  std::optional<double> parse(const char* label, const std::string& text, Measure measure);

  Notices& notices_;
  std::string focus_;
  struct Draft {
    ImGuiID id = 0;
    std::string text;
  };
  Draft draft_;
};

}  // namespace efield
