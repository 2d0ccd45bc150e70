#include <algorithm>

#include "platform/host.hpp"
#include "platform/scope_exit.hpp"
#include "ui/actions.hpp"
#include "ui/application.hpp"
#include "ui/editor/conductor_edits.hpp"
#include "ui/files/file_commands.hpp"
#include "ui/panels/panels.hpp"

namespace efield {
namespace {

void menu_item(Application& app, const Action& action) {
  std::string label = action.label;
  const History& history = app.editor.document().history;
  if (const Change* change =
          action.id == "undo" ? history.next_undo() : (action.id == "redo" ? history.next_redo() : nullptr))
    label += ": " + change->name;
  const std::string keys = action.keys.empty() || app.mode.by_touch ? "" : action.keys[0].name();
  if (named_control(action.label,
                    ImGui::MenuItem(label.c_str(), keys.c_str(), action.checked && action.checked(app),
                                    action.available(app))))
    app.commands.defer([&app, &action] { action.run(app); });
  tooltip(action.help);
}

/// Makes a menu's rows as high as buttons, which under touch are high enough for a finger.
auto with_full_rows() {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {style.FramePadding.x, 2 * style.FramePadding.y});
  return ScopeExit([] { ImGui::PopStyleVar(); });
}

void unsaved_scenes_menu(Application& app) {
  const auto unsaved = [](const Playlist::Slide& slide) {
    return slide.document && slide.document->edited();
  };
  const auto& slides = app.playlist.slides;
  if (!ImGui::BeginMenu("Unsaved scenes", std::ranges::any_of(slides, unsaved))) return;
  for (std::size_t i = 0; i < slides.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (unsaved(slides[i]) && selectable_text(slides[i].document->name()))
      app.commands.defer([&app, i] { show_slide(app, i); });
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void recent_files_menu(Application& app) {
  if (!ImGui::BeginMenu("Open recent", !app.preferences.recent_files.empty())) return;
  for (const std::string& file : app.preferences.recent_files) {
    if (selectable_text(file)) app.commands.defer([&app, file] { open_file(app, file); });
  }
  ImGui::EndMenu();
}

void draw_submenu(Application& app, const char* name) {
  if (!named_control(name, ImGui::BeginMenu(name))) return;
  for (const Action& action : all_actions()) {
    if (action.submenu == name) menu_item(app, action);
  }
  ImGui::EndMenu();
}

void draw_menu(Application& app, std::string_view menu) {
  const char* submenu = nullptr;
  for (const Action& action : all_actions()) {
    if (action.menu != menu) continue;
    if (action.starts_group) ImGui::Separator();
    if (action.submenu != nullptr) {
      if (std::exchange(submenu, action.submenu) != action.submenu) draw_submenu(app, submenu);
      continue;
    }
    menu_item(app, action);
    if (action.id != "open") continue;
    if (!in_browser()) recent_files_menu(app);  // a page cannot open a file again by itself
    unsaved_scenes_menu(app);
  }
}

void draw_context_items(Application& app) {
  using Ids = std::vector<std::string_view>;
  const auto rows = with_full_rows();
  const Selection& selection = app.editor.selection();
  Ids ids{"positive", "negative", "test", "probe", "field_line", "equipotential", "paste", "fit"};
  // Fingers have no keys for what the hidden panel would do.
  if (app.mode.by_touch && !app.mode.panel_shown)
    ids = {"play", "rewind", "next", "previous", "undo", "fit", "panel"};
  if (app.mode.presenting)
    ids = {"next",      "previous", "play", "rewind", "pen",   "erase",
           "spotlight", "blank",    "undo", "fit",    "panel", "present"};
  if (!selection.empty())
    ids = selection.charges.empty() ? Ids{"duplicate", "delete"}
                                    : Ids{"flip", "pin", "link", "orbit", "copy", "duplicate", "delete"};
  if (!selection.bodies.empty() && can_turn(selection, app.editor.snapshot()->world))
    ids.insert(ids.begin(), "turn_left");
  if (selected_conductor(app.editor) != nullptr) ids.insert(ids.begin(), {"ground", "wire", "cut_wires"});
  if (selection.single()) ids.insert(ids.end() - 3, "show_forces");
  if (!selection.empty()) ids.insert(ids.end(), {"mask", "hide", "lock"});
  if ((app.mode.by_touch || !app.mode.panel_shown) && !selection.empty()) ids.insert(ids.begin(), "type");
  for (const std::string_view id : ids) menu_item(app, action_named(id));
  if (const Action& action = action_named("export_plot"); action.available(app)) menu_item(app, action);
}

}  // namespace

void draw_menu_bar(Application& app) {
  if (!ImGui::BeginMenuBar()) return;
  for (const std::string_view menu : kMenus) {
    const auto rows = with_full_rows();
    // The names are set close, so that all fit on a phone.
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        {px(app.mode.by_touch ? 7 : 5), ImGui::GetStyle().ItemSpacing.y});
    const bool is_open =
        named_control(menu == "Teach" ? "Teach menu" : menu, ImGui::BeginMenu(std::string(menu).c_str()));
    ImGui::PopStyleVar();
    if (!is_open) continue;
    draw_menu(app, menu);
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
  draw_context_items(app);
  ImGui::EndPopup();
}

}  // namespace efield
