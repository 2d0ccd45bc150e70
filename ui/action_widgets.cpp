#include "ui/action_widgets.hpp"

#include <fmt/core.h>

#include "ui/file_commands.hpp"
#include "ui/workbench.hpp"

namespace efield {
namespace {

void menu_item(Workbench& bench, const Action& action) {
  std::string label = action.label;
  const History& history = bench.lab.document().history;
  if (const Change* change =
          action.id == "undo" ? history.next_undo() : (action.id == "redo" ? history.next_redo() : nullptr))
    label += ": " + change->name;
  const std::string keys = action.keys.empty() ? "" : action.keys[0].name();
  if (ImGui::MenuItem(label.c_str(), keys.c_str(), action.checked && action.checked(bench),
                      action.available(bench)))
    bench.defer(action.run);
  tooltip(action.help);
}

void unsaved_scenes_menu(Workbench& bench) {
  const auto unsaved = [](const Deck::Card& card) { return card.parked && card.parked->edited(); };
  const auto& cards = bench.deck.cards;
  if (!ImGui::BeginMenu("Unsaved scenes", std::ranges::any_of(cards, unsaved))) return;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (unsaved(cards[i]) && selectable_text(cards[i].parked->name()))
      bench.defer([i](Workbench& later) { show_card(later, i); });
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

void recent_files_menu(Workbench& bench) {
  if (!ImGui::BeginMenu("Open recent", !bench.preferences.recent_files.empty())) return;
  for (const std::string& file : bench.preferences.recent_files) {
    if (selectable_text(file)) bench.defer([file](Workbench& later) { open_file(later, file); });
  }
  ImGui::EndMenu();
}

}  // namespace

std::string action_tooltip(const Action& action) {
  return fmt::format("{}{}\n{}", action.label,
                     action.keys.empty() ? "" : fmt::format("  ({})", action.keys[0].name()), action.help);
}

void action_button(Workbench& bench, std::string_view id, const char* label, ImVec2 size) {
  const Action& action = action_named(id);
  ImGui::BeginDisabled(!action.available(bench));
  if (ImGui::Button(label != nullptr ? label : action.label.c_str(), size)) bench.defer(action.run);
  ImGui::EndDisabled();
  tooltip(action_tooltip(action));
}

void action_checkbox(Workbench& bench, std::string_view id) {
  const Action& action = action_named(id);
  bool checked = action.checked(bench);
  if (ImGui::Checkbox(action.label.c_str(), &checked)) bench.defer(action.run);
  tooltip(action_tooltip(action));
}

void tool_button(Workbench& bench, Tool tool, std::string_view id, ImVec2 size, bool labelled) {
  const Action& action = action_named(id);
  const bool armed = bench.pointer.tool() == tool;
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetStyleColorVec4(armed ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool clicked = ImGui::Button((labelled ? action.label : "##" + action.id).c_str(), size);
  ImGui::PopStyleColor();
  tooltip(action_tooltip(action));
  if (clicked && tool == Tool(InstrumentKind::energy_plot)) return bench.defer(action.run);
  if (clicked) return bench.pointer.arm(armed ? std::nullopt : std::optional(tool));
  if (ImGui::IsItemActive() && !ImGui::IsItemHovered()) bench.pointer.arm(tool);
  if (!ImGui::IsItemDeactivated()) return;
  bench.pointer.arm({});
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
    return;
  const Point at(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  if (window_rect().contains(at)) return;
  bench.defer([tool, at](Workbench& later) { place(later.lab, later.stage.spec(), tool, at); });
}

void draw_menu_bar(Workbench& bench) {
  if (!ImGui::BeginMenuBar()) return;
  for (const std::string_view menu : kMenus) {
    if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
    for (const Action& action : all_actions()) {
      if (action.menu != menu) continue;
      if (action.starts_group) ImGui::Separator();
      menu_item(bench, action);
      if (action.id == "open") recent_files_menu(bench), unsaved_scenes_menu(bench);
    }
    ImGui::EndMenu();
  }
  ImGui::EndMenuBar();
}

void draw_context_menu(Workbench& bench) {
  if (bench.pointer.take_menu_request()) {
    bench.menu_position = bench.pointer.position();
    ImGui::OpenPopup("context");
  }
  if (!ImGui::BeginPopup("context")) {
    bench.menu_position.reset();
    return;
  }
  using Ids = std::vector<std::string_view>;
  const Selection& selection = bench.lab.selection();
  Ids ids{"positive", "negative", "test", "probe", "field_line", "equipotential", "paste", "fit"};
  if (!selection.empty())
    ids = selection.charges.empty() ? Ids{"duplicate", "delete"}
                                    : Ids{"flip", "pin", "link", "orbit", "copy", "duplicate", "delete"};
  for (const std::string_view id : ids) menu_item(bench, action_named(id));
  if (selection.instrument && bench.lab.instruments()[*selection.instrument].has_card() &&
      ImGui::MenuItem("Export as CSV…")) {
    bench.defer([index = *selection.instrument](Workbench& later) { export_plot(later, index); });
  }
  ImGui::EndPopup();
}

}  // namespace efield
