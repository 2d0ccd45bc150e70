// The bar at the bottom: the transport buttons, the clock with its timeline, and the tray.
#include <fmt/core.h>

#include <algorithm>

#include "ui/panels/panels.hpp"
#include "ui/widgets/icon_pen.hpp"

namespace efield {
namespace {

float button_side() { return std::max(px(36), ImGui::GetFrameHeight() + px(2)); }

void draw_bar(double x, double half_width, double half_height,
              ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text)) {
  IconPen::on_item(colour, colour).box({x - half_width, -half_height}, {x + half_width, half_height});
}

void draw_triangle(double base, double tip, double half_height) {
  const double top = tip > base ? -half_height : half_height;
  const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
  IconPen::on_item(colour, colour).polygon({{base, top}, {tip, 0}, {base, -top}});
}

void draw_particle(ChargePreset kind, const Theme& theme) {
  if (kind == ChargePreset::pivot) {
    const IconPen pen = IconPen::on_item();
    return pen.line({{-10, -6}, {10, -6}}, 2), pen.line({{-6, -6}, {0, 4}, {6, -6}}), pen.dot({0, 4}, 3);
  }
  const bool negative = kind == ChargePreset::negative || kind == ChargePreset::electron;
  const bool test = kind == ChargePreset::test;
  const ImU32 ink = im_colour(test ? theme.series[0] : (negative ? theme.negative_ink : theme.positive_ink));
  const IconPen pen = IconPen::on_item(
      ink, im_colour(test ? theme.background : (negative ? theme.negative : theme.positive)));
  pen.circle({0, 0}, test ? 9.5 : 13);
  if (const char* symbol = std::array<const char*, 6>{nullptr, nullptr, "e⁻", "p⁺", "α", nullptr}.at(
          static_cast<std::size_t>(kind)))
    return pen.text({0, -1}, symbol);
  const double arm = test ? 5 : 7;
  draw_bar(0, arm, 1.2, ink);
  if (!negative) draw_bar(0, 1.2, arm, ink);
}

void draw_transport(Editor& editor, ActionWidgets& actions) {
  const ImVec2 size(button_side(), button_side());
  actions.button("rewind", "##rewind", size);
  draw_bar(-6, 1.2, 6.5);
  draw_triangle(6.5, -4.5, 6.5);
  ImGui::SameLine();
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive));
  actions.button("play", "##play", {size.x + px(10), size.y});
  ImGui::PopStyleColor();
  if (editor.simulation().playing()) {
    for (const double x : {-4.0, 4.0}) draw_bar(x, 2.2, 8);
  } else {
    draw_triangle(-5.5, 9, 8.5);
  }
  ImGui::SameLine();
  actions.button("step", "##step", size);
  draw_triangle(-6.5, 4.5, 6.5);
  draw_bar(6, 1.2, 6.5);
}

void draw_clock(Editor& editor, float width) {
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0.5F * (button_side() - px(36))));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, px(3)));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("clock", {width, ImGui::GetTextLineHeight()});
  tooltip("The simulated time, and how much of it each second of playing shows. [ and ] change the pace.");
  const std::string clock = "t = " + format_quantity(editor.snapshot()->latest_time(), Dimension::time);
  const std::string pace = "1 s → " + format_quantity(editor.playback().speed(), Dimension::time);
  ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), clock.c_str());
  if (ImGui::CalcTextSize((clock + " " + pace).c_str()).x < width)
    ImGui::GetWindowDrawList()->AddText({corner.x + width - ImGui::CalcTextSize(pace.c_str()).x, corner.y},
                                        ImGui::GetColorU32(ImGuiCol_TextDisabled), pace.c_str());

  const double end = editor.simulation().recording().end_time();
  float share = end > 0 ? static_cast<float>(editor.snapshot()->time / end) : 0;
  ImGui::SetNextItemWidth(width);
  ImGui::BeginDisabled(end <= 0);
  if (ImGui::SliderFloat("##timeline", &share, 0, 1, "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
    editor.seek(share * end);
  name_control("Timeline");
  ImGui::EndDisabled();
  tooltip("The timeline. Drag it to go back through the run.");
  ImGui::PopStyleVar(2);
  ImGui::EndGroup();
}

void draw_tray(Editor& editor, Pointer& pointer, ActionWidgets& actions) {
  constexpr std::array kIds{"positive", "negative", "electron", "proton", "alpha", "test", "pivot"};
  const Theme& theme = theme_of(editor.display().theme);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  for (std::size_t i = 0; i < kIds.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, px(3));
    actions.tool_button(static_cast<ChargePreset>(i), kIds[i], {button_side(), button_side()});
    draw_particle(static_cast<ChargePreset>(i), theme);
  }
  const ImVec2 high = ImGui::GetItemRectMax();
  pointer.set_trash(Rect{{low.x, low.y}, {high.x, high.y}}.grown(px(8)));
  if (!pointer.over_trash()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, IM_COL32(190, 40, 32, 255), px(5));
  const char* words = "Let go to delete";
  list.AddText({0.5F * (low.x + high.x - ImGui::CalcTextSize(words).x),
                0.5F * (low.y + high.y - ImGui::GetFontSize())},
               IM_COL32_WHITE, words);
}

}  // namespace

Rect draw_dock(Editor& editor, Pointer& pointer, ActionWidgets& actions, Point limit) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float room = static_cast<float>(limit.x) - px(8);
  const float transport = 3 * button_side() + px(44), tray = 7 * button_side() + px(34);
  const bool two_rows = room < transport + px(210) + tray + px(14);
  const float clock = std::clamp(room - transport, px(90), px(210));
  const float half_width = 0.5F * (two_rows ? std::max(transport + clock, tray) : transport + clock + tray);
  const float centre = std::max(half_width + px(4), std::min(0.5F * screen.x, room - px(2) - half_width));
  const float gap = px(limit.y < screen.y ? 4 : 12);
  ImGui::SetNextWindowPos({centre, static_cast<float>(limit.y) - gap}, ImGuiCond_Always, {0.5F, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(px(8), px(7)));
  ImGui::Begin("dock", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(px(3), px(5)));
  draw_transport(editor, actions);
  ImGui::SameLine(0, px(12));
  draw_clock(editor, clock);
  two_rows ? ImGui::SetCursorPosX(half_width - 0.5F * (tray - px(16))) : ImGui::SameLine(0, px(16));
  draw_tray(editor, pointer, actions);
  const Rect area = window_rect();
  ImGui::PopStyleVar();
  ImGui::End();
  ImGui::PopStyleVar();
  return area;
}

}  // namespace efield
