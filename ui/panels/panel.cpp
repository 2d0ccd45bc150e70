#include <algorithm>

#include "platform/host.hpp"
#include "ui/application.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/action_widgets.hpp"
#include "ui/widgets/imgui_compat.hpp"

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

/// Leaves `spare` pixels at the end of the row.
void draw_scene_buttons(ActionWidgets& actions, float spare) {
  const float arrow = ImGui::GetFrameHeight() + px(8);
  actions.button("previous", "←", {arrow, 0});
  ImGui::SameLine();
  actions.button("gallery", nullptr, {-arrow - spare - ImGui::GetStyle().ItemSpacing.x, 0});
  ImGui::SameLine();
  actions.button("next", "→", {arrow, 0});
}

void draw_sections(Application& app, ActionWidgets& actions) {
  app.form.pixel_size = app.scene_view.spec().viewport.pixel_size();
  if (const std::string& notes = app.editor.document().annotations.notes; !notes.empty()) wrapped_text(notes);
  ImGui::Spacing();
  draw_field_fixes(app.editor, app.notices, app.commands);
  draw_selection_section(app.editor, app.scene_view, app.form, actions, app.mode);
  section(
      "Show",
      [&] {
        draw_view_rows(app.editor, app.form, actions, app.mode);
        draw_layers_section(app.editor, actions);
      },
      true);
  section("Measure", [&] { draw_measure_section(actions); }, true);
  section("Bodies and regions", [&] { draw_build_section(app.editor, actions); });
  section("Uniform fields", [&] { draw_uniform_section(app.editor, app.form); });
  section("All charges", [&] { draw_charge_list(app.editor, actions); });
  section("Constants", [&] { draw_constants_section(app.editor, app.form, app.notices, app.commands); });
  section("Motion", [&] { draw_motion_section(app.editor, app.form); });
  section("Appearance", [&] {
    draw_appearance_section(app.editor, app.scene_view.spec().scales, app.form, actions, app.mode);
  });
  section("Processor",
          [&] { draw_compute_section(app.editor.simulation(), app.scene_view, app.notices, app.commands); });
  if (in_browser()) return;  // the trials compare processors, and would hold the page for seconds
  section("Speed trials", [&] { draw_trials_section(app.editor.simulation(), app.trials); });
}

void begin_panel(const char* name, const WindowMode& mode) {
  if (mode.keys_in_panel && !imgui::popup_open() && !imgui::has_keyboard(name)) ImGui::SetNextWindowFocus();
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);  // behind a dialog that opened first
}

}  // namespace

Rect draw_panel(Application& app) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = px(12);
  const float width = px(app.mode.by_touch ? 332 : 312);
  ImGui::SetNextWindowPos({screen.x - margin - width, margin});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - 2 * margin, px(60))});
  begin_panel("panel", app.mode);
  ActionWidgets actions(app);
  draw_menu_bar(app);
  draw_scene_buttons(actions, 0);
  draw_sections(app, actions);
  const Rect area = window_rect();
  ImGui::End();
  return area;
}

Rect draw_sheet(Application& app) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = px(4), width = std::min(screen.x - 2 * margin, px(670)), handle = px(78);
  ImGui::SetNextWindowPos({0.5F * screen.x, screen.y - margin}, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
  begin_panel("sheet", app.mode);
  ActionWidgets actions(app);
  draw_menu_bar(app);
  draw_scene_buttons(actions, handle + ImGui::GetStyle().ItemSpacing.x);
  ImGui::SameLine();
  if (button(app.mode.sheet_open ? "Less ↓" : "More ↑", {handle, 0}))
    app.mode.sheet_open = !app.mode.sheet_open;
  if (app.mode.sheet_open) {
    ImGui::BeginChild("sections", {0, 0.36F * screen.y});
    draw_sections(app, actions);
    ImGui::EndChild();
  }
  const Rect area = window_rect();
  ImGui::End();
  return area;
}

}  // namespace efield
