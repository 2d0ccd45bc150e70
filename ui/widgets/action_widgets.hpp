// Controls that run an entry of the table of actions.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "ui/actions.hpp"
#include "ui/editor/edit_commands.hpp"

namespace efield {

/// The action's help, with its key.
std::string action_tooltip(const Action& action);

void action_button(Application& app, std::string_view id, const char* label = nullptr, ImVec2 size = {});
void action_checkbox(Application& app, std::string_view id);

/// A button that arms a tool: click it and then the picture, or drag from it into the picture.
void tool_button(Application& app, Tool tool, std::string_view id, ImVec2 size, bool labelled);

void draw_menu_bar(Application& app);
void draw_context_menu(Application& app);

}  // namespace efield
