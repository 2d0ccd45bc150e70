// Controls that run an entry of the table of actions.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "ui/actions.hpp"
#include "ui/edit_commands.hpp"

namespace efield {

/// The action's help, with its key.
std::string action_tooltip(const Action& action);

void action_button(Workbench& bench, std::string_view id, const char* label = nullptr, ImVec2 size = {});
void action_checkbox(Workbench& bench, std::string_view id);

/// A button that arms a tool: click it and then the picture, or drag from it into the picture.
void tool_button(Workbench& bench, Tool tool, std::string_view id, ImVec2 size, bool labelled);

void draw_menu_bar(Workbench& bench);
void draw_context_menu(Workbench& bench);

}  // namespace efield
