// The one table from which the menus, the keys, the help sheet and many buttons come.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/input/events.hpp"

namespace efield {

struct Application;

struct Action {
  using Run = std::function<void(Application&)>;
  using Test = std::function<bool(Application&)>;

  std::string id;
  std::string_view menu;  ///< Empty for an action that has keys only.
  std::string label;
  std::vector<Chord> keys;
  std::string help;
  Run run;
  Test enabled;  ///< Empty if the action is always enabled.
  Test checked;  ///< Empty if the action has no tick mark.
  bool repeats = false;
  bool starts_group = false;
  const char* submenu = nullptr;  ///< Neighbours with the same one share it.

  [[nodiscard]] bool available(Application& app) const { return !enabled || enabled(app); }
};

inline constexpr std::array<std::string_view, 7> kMenus{"File", "Edit",  "Add", "View",
                                                        "Run",  "Teach", "Help"};

std::span<const Action> all_actions();
const Action& action_named(std::string_view id);
/// Null if the chord stands for nothing.
const Action* action_for(Chord chord);

/// Runs the action that a key press stands for, if any.
void run_key(Application& app, const Event& event);

}  // namespace efield
