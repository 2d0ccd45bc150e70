// For the files that fill the table of actions.
#pragma once

#include <utility>
#include "ui/actions.hpp"

namespace efield {

constexpr Chord bare(char key) { return {key_of(key), {}}; }
constexpr Chord ctrl(char key) { return {key_of(key), {.ctrl = true}}; }
constexpr Chord shift(char key) { return {key_of(key), {.shift = true}}; }
constexpr Chord ctrl_shift(char key) { return {key_of(key), {.ctrl = true, .shift = true}}; }

inline std::vector<Chord> keys_for(char shortcut) {
  return shortcut != 0 ? std::vector{bare(shortcut)} : std::vector<Chord>();
}

class ActionTable {
 public:
  void menu(std::string_view name) { menu_ = name; }
  void group() { new_group_ = true; }

  Action& add(std::string id, std::string label, std::vector<Chord> keys, std::string help, Action::Run run,
              Action::Test enabled = {}) {
    actions.push_back({std::move(id), menu_, std::move(label), std::move(keys), std::move(help),
                       std::move(run), std::move(enabled)});
    actions.back().starts_group = std::exchange(new_group_, false);
    return actions.back();
  }

  std::vector<Action> actions;

 private:
  std::string_view menu_;
  bool new_group_ = false;
};

/// The View menu.
void add_view_actions(ActionTable& t);
void add_camera_actions(ActionTable& t);
void add_teaching_actions(ActionTable& t);

void present(Application& app, bool on);

}  // namespace efield
