#include "ui/widgets/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/errors.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

constexpr double kLabelWidth = 104, kShortLabelWidth = 24;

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
  name_area(name, {{low.x, low.y}, {high.x, high.y}});
}

void name_area(std::string_view name, const Rect& area) {
  static_cast<ControlMap*>(ImGui::GetIO().UserData)->add(name, area);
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
      imgui::typing() || imgui::hover_seconds() < kDelay)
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
  ImGui::PushFont(ui_font(UiFont::bold));
  wrapped_text(text);
  ImGui::PopFont();
}

// An invisible button under the words, so that the label can be hovered and dragged.
void row_label(const char* label, std::string_view help, Cell cell) {
  if (cell == Cell::right) ImGui::SameLine();
  const float name_width = px(cell == Cell::row ? kLabelWidth : kShortLabelWidth);
  const float control_width = cell == Cell::left ? half_width() - name_width : -FLT_MIN;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav | ImGuiItemFlags_NoTabStop, true);
  ImGui::InvisibleButton(fmt::format("name of {}", label).c_str(), {name_width, ImGui::GetFrameHeight()});
  ImGui::PopItemFlag();
  ImGui::GetWindowDrawList()->AddText({at.x, at.y + ImGui::GetStyle().FramePadding.y},
                                      ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
  tooltip(help);
  ImGui::SameLine(0, 0);
  ImGui::SetNextItemWidth(control_width);
}

bool toggle_button(const char* label, bool active, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetStyleColorVec4(active ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool clicked = button(label, size);
  ImGui::PopStyleColor();
  return clicked;
}

void section(const char* title, const std::function<void()>& draw) {
  if (!named_control(title, ImGui::CollapsingHeader(title))) return;
  ImGui::PushID(title);
  draw();
  ImGui::PopID();
  ImGui::Spacing();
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
  ImVec2 at = ImGui::GetCursorScreenPos();
  at.y += imgui::text_baseline();
  ImGui::PushID(text.data(), end);
  const float width = std::max(ImGui::CalcTextSize(text.data(), end).x, ImGui::GetContentRegionAvail().x);
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_HeaderActive));
  const bool clicked = named_control(text, ImGui::Selectable("##row", selected, flags, {width, 0}));
  ImGui::PopStyleColor();
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ImGuiCol_Text), text.data(), end);
  return clicked;
}

}  // namespace efield
