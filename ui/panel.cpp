#include <algorithm>

#include "ui/action_widgets.hpp"
#include "ui/panels.hpp"
#include "ui/workbench.hpp"

namespace efield {
namespace {

void section(Workbench& bench, const char* title, void (*draw)(Workbench&), bool open_at_first = false) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
  const bool open = ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopFont();
  if (!open) return;
  ImGui::PushID(title);
  draw(bench);
  ImGui::PopID();
  ImGui::Spacing();
}

void draw_introduction(Workbench& bench) {
  const float arrow = ImGui::GetFrameHeight() + px(8);
  action_button(bench, "previous", "←", {arrow, 0});
  ImGui::SameLine();
  action_button(bench, "gallery", nullptr, {-arrow - ImGui::GetStyle().ItemSpacing.x, 0});
  ImGui::SameLine();
  action_button(bench, "next", "→", {arrow, 0});
  const std::string& notes = bench.lab.document().annotations.notes;
  if (!notes.empty()) wrapped_text(notes);
  ImGui::Spacing();
}

}  // namespace

Rect draw_panel(Workbench& bench) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = px(12);
  const float width = px(312);
  ImGui::SetNextWindowPos({screen.x - margin - width, margin});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - 2 * margin, px(60))});
  ImGui::Begin("panel", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoFocusOnAppearing);
  draw_menu_bar(bench);
  draw_introduction(bench);
  draw_field_remedies(bench);
  draw_selection_section(bench);
  section(bench, "Show", draw_layers_section, true);
  section(bench, "Measure", draw_measure_section, true);
  section(bench, "Rods, rings and conductors", draw_build_section);
  section(bench, "Uniform fields", draw_uniform_section);
  section(bench, "All charges", draw_charge_list);
  section(bench, "Constants", draw_constants_section);
  section(bench, "Motion", draw_motion_section);
  section(bench, "Appearance", draw_appearance_section);
  section(bench, "Processor", draw_compute_section);
  section(bench, "Speed trials", draw_trials_section);
  const Rect area = window_rect();
  ImGui::End();
  return area;
}

}  // namespace efield
