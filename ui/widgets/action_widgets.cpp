#include "ui/widgets/action_widgets.hpp"

#include <fmt/core.h>

#include "ui/application.hpp"
#include "ui/file_commands.hpp"

namespace efield {
namespace {

void menu_item(Application& app, const Action& action) {
  std::string label = action.label;
  const History& history = app.editor.document().history;
  if (const Change* change =
          action.id == "undo" ? history.next_undo() : (action.id == "redo" ? history.next_redo() : nullptr))
    label += ": " + change->name;
  const std::string keys = action.keys.empty() ? "" : action.keys[0].name();
  if (ImGui::MenuItem(label.c_str(), keys.c_str(), action.checked && action.checked(app),
                      action.available(app)))
    app.defer(action.run);
  tooltip(action.help);
}

void unsaved_scenes_menu(Application& app) {
  const auto unsaved = [](const Playlist::Slide& slide) { return slide.parked && slide.parked->edited(); };
  const auto& slides = app.playlist.slides;
  if (!ImGui::BeginMenu("Unsaved scenes", std::ranges::any_of(slides, unsaved))) return;
  for (std::size_t i = 0; i < slides.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (unsaved(slides[i]) && selectable_text(slides[i].parked->name()))
      app.defer([i](Application& later) { show_slide(later, i); });
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void recent_files_menu(Application& app) {
  if (!ImGui::BeginMenu("Open recent", !app.preferences.recent_files.empty())) return;
  for (const std::string& file : app.preferences.recent_files) {
    if (selectable_text(file)) app.defer([file](Application& later) { open_file(later, file); });
  }
  ImGui::EndMenu();
}

}  // namespace

std::string action_tooltip(const Action& action) {
  return fmt::format("{}{}\n{}", action.label,
                     action.keys.empty() ? "" : fmt::format("  ({})", action.keys[0].name()), action.help);
}

void action_button(Application& app, std::string_view id, const char* label, ImVec2 size) {
  const Action& action = action_named(id);
  ImGui::BeginDisabled(!action.available(app));
  if (ImGui::Button(label != nullptr ? label : action.label.c_str(), size)) app.defer(action.run);
  ImGui::EndDisabled();
  tooltip(action_tooltip(action));
}

void action_checkbox(Application& app, std::string_view id) {
  const Action& action = action_named(id);
  bool checked = action.checked(app);
  if (ImGui::Checkbox(action.label.c_str(), &checked)) app.defer(action.run);
  tooltip(action_tooltip(action));
}

void tool_button(Application& app, Tool tool, std::string_view id, ImVec2 size, bool labelled) {
  const Action& action = action_named(id);
  const bool armed = app.pointer.tool() == tool;
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetStyleColorVec4(armed ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool clicked = ImGui::Button((labelled ? action.label : "##" + action.id).c_str(), size);
  ImGui::PopStyleColor();
  tooltip(action_tooltip(action));
  if (clicked && tool == Tool(InstrumentKind::energy_plot)) return app.defer(action.run);
  if (clicked) return app.pointer.arm(armed ? std::nullopt : std::optional(tool));
  if (ImGui::IsItemActive() && !ImGui::IsItemHovered()) app.pointer.arm(tool);
  if (!ImGui::IsItemDeactivated()) return;
  app.pointer.arm({});
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
    return;
  const Point at(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  if (window_rect().contains(at)) return;
  app.defer([tool, at](Application& later) { place(later.editor, later.scene_view.spec(), tool, at); });
}

void draw_menu_bar(Application& app) {
  if (!ImGui::BeginMenuBar()) return;
  for (const std::string_view menu : kMenus) {
    if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
    for (const Action& action : all_actions()) {
      if (action.menu != menu) continue;
      if (action.starts_group) ImGui::Separator();
      menu_item(app, action);
      if (action.id == "open") recent_files_menu(app), unsaved_scenes_menu(app);
    }
    ImGui::EndMenu();
  }
  ImGui::EndMenuBar();
}

void draw_context_menu(Application& app) {
  if (app.pointer.take_menu_request()) {
    app.menu_position = app.pointer.position();
    ImGui::OpenPopup("context");
  }
  if (!ImGui::BeginPopup("context")) {
    app.menu_position.reset();
    return;
  }
  using Ids = std::vector<std::string_view>;
  const Selection& selection = app.editor.selection();
  Ids ids{"positive", "negative", "test", "probe", "field_line", "equipotential", "paste", "fit"};
  if (!selection.empty())
    ids = selection.charges.empty() ? Ids{"duplicate", "delete"}
                                    : Ids{"flip", "pin", "link", "orbit", "copy", "duplicate", "delete"};
  for (const std::string_view id : ids) menu_item(app, action_named(id));
  if (selection.instrument && app.editor.instruments()[*selection.instrument].has_plot() &&
      ImGui::MenuItem("Export as CSV…")) {
    app.defer([index = *selection.instrument](Application& later) { export_plot(later, index); });
  }
  ImGui::EndPopup();
}

}  // namespace efield
