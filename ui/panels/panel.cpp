#include <fmt/core.h>

#include "platform/host.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace efield {
namespace {

/// Leaves `spare` pixels at the end of the row.
void draw_scene_buttons(const Document& document, ActionWidgets& actions, float spare) {
  const float arrow = ImGui::GetFrameHeight() + px(8), gap = ImGui::GetStyle().ItemSpacing.x;
  const std::size_t steps = document.markup.lesson.steps.size();
  const std::string place =
      document.step ? fmt::format("{} / {}", document.step->index + 1, steps) : fmt::format("– / {}", steps);
  const float counter = steps > 0 ? ImGui::CalcTextSize(place.c_str()).x + gap : 0;
  actions.button("gallery", "Scenes…", {-2 * (arrow + gap) - counter - spare, 0});
  ImGui::SameLine();
  actions.button("previous", "←", {arrow, 0});
  if (steps > 0) ImGui::SameLine(), ImGui::TextUnformatted(place.c_str());
  ImGui::SameLine();
  actions.button("next", "→", {arrow, 0});
}

void draw_tab_buttons(PanelTab& chosen) {
  constexpr auto kTabs = std::to_array<std::pair<const char*, const char*>>({
      {"tab_build", "Charged bodies, conductors, dielectrics and regions of field."},
      {"tab_measure", "Instruments, Gauss surfaces and annotations."},
      {"tab_show", "The view, the layers and the colours."},
      {"tab_scene", "Uniform fields, the law, motion, and the title and notes."},
      {"tab_teach", "Steps, homework and lectures."},
      {"tab_expert", "The processor, block sizes, constants and the time step."},
  });
  const float gap = px(2), width = (ImGui::GetContentRegionAvail().x + gap) / kTabs.size() - gap;
  for (std::size_t i = 0; i < kTabs.size(); ++i) {
    const Icon& icon = icon_for(kTabs[i].first);
    const bool active = chosen == static_cast<PanelTab>(i);
    if (i > 0) ImGui::SameLine(0, gap);
    ImGui::PushStyleColor(ImGuiCol_Button, active ? ImGui::GetColorU32(ImGuiCol_ButtonActive) : 0);
    if (named_control(icon.caption, ImGui::Button(fmt::format("##{}", icon.id).c_str(), {width, px(44)})))
      chosen = static_cast<PanelTab>(i);
    ImGui::PopStyleColor();
    tooltip(kTabs[i].second);
    draw_captioned(icon, ImGui::GetColorU32(active ? ImGuiCol_Text : ImGuiCol_TextDisabled), 0);
  }
  ImGui::Separator();
}

void draw_expert_tab(Application& app) {
  Simulation& simulation = app.editor.simulation();
  draw_compute_section(simulation, app.scene_view, app.notices, app.commands);
  draw_model_rows(app.editor, app.form);
  // The trials compare processors, and would hold the page for seconds.
  if (!in_browser()) section("Speed trials", [&] { draw_trials_section(simulation, app.trials); });
}

void draw_tab(Application& app, ActionWidgets& actions) {
  switch (app.mode.tab) {
    case PanelTab::build:
      return draw_build_tab(app.editor, actions);
    case PanelTab::measure:
      return draw_measure_tab(app.editor, actions);
    case PanelTab::show:
      return draw_show_tab(app.editor, app.scene_view.spec().scales, app.form, actions, app.mode);
    case PanelTab::scene:
      return draw_scene_tab(app.editor, app.form, actions, app.commands);
    case PanelTab::teach:
      return draw_teach_tab(app.editor, app.form, actions, app.commands);
    case PanelTab::expert:
      return draw_expert_tab(app);
  }
}

void draw_values(Application& app, ActionWidgets& actions) {
  app.form.pixel_size = app.scene_view.spec().viewport.pixel_size();
  draw_field_fixes(app.editor, app.notices, app.commands);
  draw_inspector(app.editor, app.scene_view, app.form, actions, app.mode);
}

/// Where there is no room for two parts, one scrolls through both, with what is selected first.
void draw_in_one_part(Application& app, ActionWidgets& actions, float height) {
  imgui::begin_part("all", height);
  const bool values_first = !app.editor.selection().empty() || app.editor.snapshot()->fault;
  if (values_first) draw_values(app, actions), ImGui::Separator();
  draw_tab_buttons(app.mode.tab);
  draw_tab(app, actions);
  if (!values_first) ImGui::Separator(), draw_values(app, actions);
  ImGui::EndChild();
}

/// The selection's values start at the same height whatever the tab holds.
void draw_in_two_parts(Application& app, ActionWidgets& actions) {
  draw_tab_buttons(app.mode.tab);
  ImGui::PushID(static_cast<int>(app.mode.tab));
  imgui::begin_part("tab", std::clamp(0.42F * ImGui::GetContentRegionAvail().y, px(268), px(440)));
  draw_tab(app, actions);
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::Separator();
  imgui::begin_part("values", 0);
  draw_values(app, actions);
  ImGui::EndChild();
}

constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoFocusOnAppearing;

void begin_panel(const char* name, const WindowMode& mode, ImGuiWindowFlags flags) {
  if (mode.keys_in_panel && !imgui::popup_open() && !imgui::has_keyboard(name)) ImGui::SetNextWindowFocus();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
  // It stays behind a dialog that opened first.
  ImGui::Begin(name, nullptr,
               flags | kFixedWindow | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
}

}  // namespace

Rect draw_panel(Application& app) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = px(8), width = px(app.mode.by_touch ? 346 : 316),
              height = std::max(screen.y - 2 * margin, px(60));
  ImGui::SetNextWindowPos({screen.x - margin - width, margin});
  ImGui::SetNextWindowSize({width, height});
  begin_panel("panel", app.mode, ImGuiWindowFlags_NoScrollbar);
  ActionWidgets actions(app);
  draw_menu_bar(app);
  draw_scene_buttons(app.editor.document(), actions, 0);
  height < px(580) ? draw_in_one_part(app, actions, 0) : draw_in_two_parts(app, actions);
  const Rect area = window_rect();
  ImGui::End();
  return area;
}

Rect draw_sheet(Application& app) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = px(4), width = std::min(screen.x - 2 * margin, px(670)), handle = px(78);
  ImGui::SetNextWindowPos({0.5F * screen.x, screen.y - margin}, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
  begin_panel("sheet", app.mode, ImGuiWindowFlags_AlwaysAutoResize);
  ActionWidgets actions(app);
  draw_menu_bar(app);
  draw_scene_buttons(app.editor.document(), actions, handle + ImGui::GetStyle().ItemSpacing.x);
  ImGui::SameLine();
  if (button(app.mode.sheet_open ? "Less ↓" : "More ↑", {handle, 0}))
    app.mode.sheet_open = !app.mode.sheet_open;
  if (app.mode.sheet_open) draw_in_one_part(app, actions, 0.36F * screen.y);
  const Rect area = window_rect();
  ImGui::End();
  return area;
}

void draw_value_box(Application& app) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(px(316), screen.x - px(16));
  ImGui::SetNextWindowPos({screen.x - px(8), 0.5F * screen.y}, ImGuiCond_Always, {1, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
  ImGui::Begin("values", nullptr, kFixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
  ActionWidgets actions(app);
  draw_values(app, actions);
  const bool is_in_use = app.form.is_focusing() || imgui::typing() || imgui::popup_open() ||
                         ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  // Tab leaves no field active for a frame.
  app.mode.values_shown = app.editor.selection().empty() ? 0 : (is_in_use ? 2 : app.mode.values_shown - 1);
  ImGui::End();
}

}  // namespace efield
