#include <algorithm>

#include "ui/application.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/action_widgets.hpp"

namespace efield {
namespace {

void section(const char* title, const std::function<void()>& draw, bool open_at_first = false) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
  const bool open = named_control(
      title, ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
  ImGui::PopFont();
  if (!open) return;
  ImGui::PushID(title);
  draw();
  ImGui::PopID();
  ImGui::Spacing();
}

void draw_introduction(const std::string& notes, ActionWidgets& actions) {
  const float arrow = ImGui::GetFrameHeight() + px(8);
  actions.button("previous", "←", {arrow, 0});
  ImGui::SameLine();
  actions.button("gallery", nullptr, {-arrow - ImGui::GetStyle().ItemSpacing.x, 0});
  ImGui::SameLine();
  actions.button("next", "→", {arrow, 0});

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
                   ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);  // behind a dialog that opened first
  ActionWidgets actions(app);
  app.form.pixel_size = app.scene_view.spec().viewport.pixel_size();
  draw_menu_bar(app);
  draw_introduction(app.editor.document().annotations.notes, actions);
  draw_field_fixes(app.editor, app.notices, app.commands);
  draw_selection_section(app.editor, app.scene_view, app.form, actions, app.mode);
  section("Show", [&] { draw_layers_section(app.editor, app.form, actions, app.mode); }, true);
  section("Measure", [&] { draw_measure_section(actions); }, true);
  section("Rods, rings and conductors", [&] { draw_build_section(app.editor, actions); });
  section("Uniform fields", [&] { draw_uniform_section(app.editor, app.form); });
  section("All charges", [&] { draw_charge_list(app.editor, actions); });
  section("Constants", [&] { draw_constants_section(app.editor, app.form, app.notices, app.commands); });
  section("Motion", [&] { draw_motion_section(app.editor, app.form); });
  section("Appearance", [&] {
    draw_appearance_section(app.editor, app.scene_view.spec().scales, app.form, actions, app.mode);
  });
  section("Processor",
          [&] { draw_compute_section(app.editor.simulation(), app.scene_view, app.notices, app.commands); });
  section("Speed trials", [&] { draw_trials_section(app.editor.simulation(), app.trials); });
  const Rect area = window_rect();
  ImGui::End();
  return area;
}

}  // namespace efield
