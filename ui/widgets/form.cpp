#include "ui/widgets/form.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/errors.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

constexpr double kLabelWidth = 104;

/// Appends the shown unit to a bare number: typing 2 over "1 nC" means 2 nC. A number with an exponent is
/// left as SI.
std::string with_shown_unit(const std::string& typed, const std::string& shown) {
  const std::size_t space = shown.find(' ');
  const bool bare = typed.find_first_not_of("+-.0123456789 ") == std::string::npos;
  return bare && space != std::string::npos && !typed.empty() ? typed + shown.substr(space) : typed;
}

void plain_text(std::string_view text) { ImGui::TextUnformatted(text.data(), text.data() + text.size()); }

}  // namespace

float px(double units) { return static_cast<float>(units * ImGui::GetFontSize() / kFontPixels); }

Rect window_rect() {
  const Point low(ImGui::GetWindowPos().x, ImGui::GetWindowPos().y);
  return {low, low + Point(ImGui::GetWindowWidth(), ImGui::GetWindowHeight())};
}

float half_width() { return 0.5F * (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x); }

void name_control(std::string_view name) {
  if (!ImGui::IsItemVisible()) return;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  static_cast<ControlMap*>(ImGui::GetIO().UserData)->add(name, {{low.x, low.y}, {high.x, high.y}});
}

bool named_control(std::string_view name, bool result) {
  name_control(name);
  return result;
}

bool button(const char* label, ImVec2 size) { return named_control(label, ImGui::Button(label, size)); }
bool checkbox(const char* label, bool* value) { return named_control(label, ImGui::Checkbox(label, value)); }
bool radio_button(const char* label, bool active) {
  return named_control(label, ImGui::RadioButton(label, active));
}

void tooltip(std::string_view text) {
  constexpr float kDelay = 0.45F;
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive() ||
      imgui::hover_seconds() < kDelay)
    return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(320));
  plain_text(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void wrapped_text(std::string_view text) {
  ImGui::PushTextWrapPos(0);
  plain_text(text);
  ImGui::PopTextWrapPos();
}

void muted_text(std::string_view text) {
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  wrapped_text(text);
  ImGui::PopStyleColor();
}

void bold_text(std::string_view text) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
  wrapped_text(text);
  ImGui::PopFont();
}

// An invisible button under the words, so that the label can be hovered and dragged.
void row_label(const char* label, std::string_view help) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav | ImGuiItemFlags_NoTabStop, true);
  ImGui::InvisibleButton(fmt::format("name of {}", label).c_str(),
                         {px(kLabelWidth), ImGui::GetFrameHeight()});
  ImGui::PopItemFlag();
  ImGui::GetWindowDrawList()->AddText({at.x, at.y + ImGui::GetStyle().FramePadding.y},
                                      ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
  tooltip(help);
  ImGui::SameLine(0, 0);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void value_row(const char* label, std::string_view value, std::string_view help) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
  row_label(label, help);
  ImGui::PopStyleVar();
  wrapped_text(value);
}

std::optional<std::size_t> choice_row(const char* label, std::span<const std::string> choices,
                                      std::size_t current, std::string_view help) {
  row_label(label, help);
  std::optional<std::size_t> picked;
  if (!ImGui::BeginCombo(fmt::format("##{}", label).c_str(),
                         current < choices.size() ? choices[current].c_str() : "")) {
    name_control(label);
    tooltip(help);
    return picked;
  }
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (named_control(choices[i], ImGui::Selectable(choices[i].c_str(), i == current)) && i != current)
      picked = i;
    if (i == current) ImGui::SetItemDefaultFocus();
  }
  ImGui::EndCombo();
  return picked;
}

std::optional<ThemeKind> theme_row(ThemeKind current) {
  const std::array<std::string, 3> names{"Dark", "Light, for a projector", "Greyscale, for print"};
  const auto picked = choice_row("Theme", names, static_cast<std::size_t>(current),
                                 "All three can be read with colour blindness.");
  return picked ? std::optional(static_cast<ThemeKind>(*picked)) : std::nullopt;
}

bool integer_row(const char* label, int& value, int least, int most, std::string_view help) {
  row_label(label, help);
  const bool changed = named_control(label, ImGui::InputInt(fmt::format("##{}", label).c_str(), &value));
  tooltip(help);
  value = std::clamp(value, least, most);
  return changed;
}

bool selectable_text(std::string_view text, bool selected, ImGuiSelectableFlags flags) {
  const char* end = text.data() + text.size();
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::PushID(text.data(), end);
  const float width = std::max(ImGui::CalcTextSize(text.data(), end).x, ImGui::GetContentRegionAvail().x);
  const bool clicked = named_control(text, ImGui::Selectable("##row", selected, flags, {width, 0}));
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), text.data(), end);
  return clicked;
}

// The draft is kept here because ImGui forgets it when a click lands on a control that is drawn earlier.
std::optional<std::string> Form::field(const char* label, const std::string& value, const std::string& hint,
                                       std::string_view help) {
  const std::string name = fmt::format("##{}", label);
  const ImGuiID id = ImGui::GetID(name.c_str());
  if (focus_ == label) {
    ImGui::SetKeyboardFocusHere();
    focus_.clear();
  }
  std::string text = draft_.id == id ? draft_.text : value;
  if (ImGui::InputTextWithHint(name.c_str(), hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll))
    draft_ = {id, text};
  name_control(label);
  tooltip(help);
  // An on-screen keyboard shortens the window.
  if (ImGui::IsItemActive() && ImGui::GetItemRectMax().y > window_rect().high.y) ImGui::SetScrollHereY();
  if (ImGui::IsItemActive() || draft_.id != id) return std::nullopt;
  const bool just_left = ImGui::IsItemDeactivated();
  text = std::exchange(draft_, {}).text;
  return just_left && !imgui::escape_pressed() ? std::optional(text) : std::nullopt;
}

std::optional<double> Form::parse(const char* label, const std::string& text, Measure measure) {
  try {
    return parse_quantity(text, measure);
  } catch (const InputError& error) {
    notices_.warn(fmt::format("{}: {}", label, error.what()));
    return std::nullopt;
  }
}

std::optional<double> Form::quantity(const char* label, double value, Measure measure, std::string_view help,
                                     double step) {
  row_label(label, fmt::format("{} Type a value with its unit, or drag this name sideways.", help));
  const double drag = ImGui::IsItemActive() ? ImGui::GetIO().MouseDelta.x / px(1) : 0;
  const std::string shown = format_editable(value, measure.dimension);
  if (const auto text = field(label, shown, "", help))
    return parse(label, with_shown_unit(*text, shown), measure);
  if (drag == 0) return std::nullopt;
  const double dragged = step == 0 ? value * std::exp(0.01 * drag) : value + step * drag;
  return parse(
      label, format_editable(measure.sign == Sign::any ? dragged : std::max(dragged, 0.0), measure.dimension),
      measure);
}

bool Form::optional_quantity(const char* label, std::optional<double>& value, std::string_view automatic,
                             Measure measure, std::string_view help) {
  const std::string full_help = fmt::format("{} Leave it empty to have it chosen for you.", help);
  row_label(label, full_help);
  const std::string shown = value ? format_editable(*value, measure.dimension) : "";
  const auto text = field(label, shown, fmt::format("auto: {}", automatic), full_help);
  if (!text) return false;
  const bool cleared = text->find_first_not_of(' ') == std::string::npos || *text == "auto";
  const auto typed = cleared ? std::nullopt : parse(label, with_shown_unit(*text, shown), measure);
  if (cleared || typed) value = typed;
  return cleared || typed;
}

std::optional<std::string> Form::text(const char* label, const std::string& value, std::string_view help) {
  row_label(label, help);
  return field(label, value, "", help);
}

}  // namespace efield
