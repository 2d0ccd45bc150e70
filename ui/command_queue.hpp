#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace efield {

using Command = std::function<void()>;

/// Defers commands that may throw or open a dialog until this frame's Dear ImGui windows have ended.
class CommandQueue {
 public:
  void defer(Command command) { commands_.push_back(std::move(command)); }
  std::vector<Command> take() { return std::exchange(commands_, {}); }

 private:
  std::vector<Command> commands_;
};

}  // namespace efield
