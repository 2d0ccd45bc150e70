#include "ui/widgets/action_widgets.hpp"

#include <fmt/core.h>

#include "ui/actions.hpp"
#include "ui/application.hpp"

namespace efield {
namespace {

/// The action's help, with its key.
std::string action_tooltip(const Action& action) {
  return fmt::format("{}{}\n{}", action.label,
                     action.keys.empty() ? "" : fmt::format("  ({})", action.keys[0].name()), action.help);
}

/// `label` is the visible text. An icon button, whose label starts with "##", is registered under the
/// action's label.
bool action_button(const Action& action, const char* label, ImVec2 size) {
  return named_control(std::string_view(label).starts_with("##") ? action.label : label,
                       ImGui::Button(label, size));
}

}  // namespace

void ActionWidgets::button(std::string_view id, const char* label, ImVec2 size) {
  const Action& action = action_named(id);
  ImGui::BeginDisabled(!action.available(app_));
  if (action_button(action, label != nullptr ? label : action.label.c_str(), size))
    app_.commands.defer([&app = app_, &action] { action.run(app); });
  ImGui::EndDisabled();
  tooltip(action_tooltip(action));
}

void ActionWidgets::checkbox(std::string_view id) {
  const Action& action = action_named(id);
  bool checked = action.checked(app_);
  ImGui::BeginDisabled(!action.available(app_));
  if (efield::checkbox(action.label.c_str(), &checked))
    app_.commands.defer([&app = app_, &action] { action.run(app); });
  ImGui::EndDisabled();
  tooltip(action_tooltip(action));
}

void ActionWidgets::tool_button(Tool tool, std::string_view id, ImVec2 size) {
  const Action& action = action_named(id);
  const bool armed = app_.pointer.tool() == tool;
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetStyleColorVec4(armed ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool clicked = action_button(action, ("##" + action.id).c_str(), size);
  ImGui::PopStyleColor();
  tooltip(action_tooltip(action));
  if (clicked && tool == Tool(InstrumentKind::energy_plot))
    return app_.commands.defer([&app = app_, &action] { action.run(app); });
  if (clicked) return app_.pointer.arm(armed ? std::nullopt : std::optional(tool));
  if (ImGui::IsItemActive() && !ImGui::IsItemHovered()) app_.pointer.arm(tool);
  if (!ImGui::IsItemDeactivated()) return;
  app_.pointer.arm({});
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
    return;
  const Point at(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  if (window_rect().contains(at)) return;
  app_.commands.defer([&app = app_, tool, at] {
    place(app.editor, app.scene_view.spec(), tool, app.scene_view.drawing().projection.to_world(at));
  });
}

}  // namespace efield
