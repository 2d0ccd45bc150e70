#include <algorithm>

#include "ui/application.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/action_widgets.hpp"

namespace efield {
namespace {

void section(Application& app, const char* title, void (*draw)(Application&), bool open_at_first = false) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
  const bool open = ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopFont();
  if (!open) return;
  ImGui::PushID(title);
  draw(app);
  ImGui::PopID();
  ImGui::Spacing();
}

void draw_introduction(Application& app) {
  const float arrow = ImGui::GetFrameHeight() + px(8);
  action_button(app, "previous", "←", {arrow, 0});
  ImGui::SameLine();
  action_button(app, "gallery", nullptr, {-arrow - ImGui::GetStyle().ItemSpacing.x, 0});
  ImGui::SameLine();
  action_button(app, "next", "→", {arrow, 0});
  const std::string& notes = app.editor.document().annotations.notes;
  if (!notes.empty()) wrapped_text(notes);
  ImGui::Spacing();
}

}  // namespace

Rect draw_panel(Application& app) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = px(12);
  const float width = px(312);
  ImGui::SetNextWindowPos({screen.x - margin - width, margin});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - 2 * margin, px(60))});
  ImGui::Begin("panel", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoFocusOnAppearing);
  draw_menu_bar(app);
  draw_introduction(app);
  draw_field_fixes(app);
  draw_selection_section(app);
  section(app, "Show", draw_layers_section, true);
  section(app, "Measure", draw_measure_section, true);
  section(app, "Rods, rings and conductors", draw_build_section);
  section(app, "Uniform fields", draw_uniform_section);
  section(app, "All charges", draw_charge_list);
  section(app, "Constants", draw_constants_section);
  section(app, "Motion", draw_motion_section);
  section(app, "Appearance", draw_appearance_section);
  section(app, "Processor", draw_compute_section);
  section(app, "Speed trials", draw_trials_section);
  const Rect area = window_rect();
  ImGui::End();
  return area;
}

}  // namespace efield
