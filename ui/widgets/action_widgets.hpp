#pragma once

#include <string_view>

#include "ui/editor/edit_commands.hpp"
#include "ui/widgets/form.hpp"

namespace efield {

struct Application;

/// Controls that run an entry of the table of actions, given its id.
class ActionWidgets {
 public:
  explicit ActionWidgets(Application& app) : app_(app) {}

  /// If `label` is null, the action's label is used.
  void button(std::string_view id, const char* label = nullptr, ImVec2 size = {});
  void checkbox(std::string_view id);
  /// A blank button, for an icon, that arms a tool: click it and then the picture, or drag from it into the
  /// picture.
  void tool_button(Tool tool, std::string_view id, ImVec2 size);

 private:
  Application& app_;
};

}  // namespace efield
