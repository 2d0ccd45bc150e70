#pragma once

#include <deque>
#include <vector>

#include "ui/input/events.hpp"

namespace efield {

/// Spreads events over frames. Dear ImGui samples keys and buttons once a frame, so a press and its release
/// must fall in different frames, and the events after a click or a command must wait until it has taken
/// effect.
class InputQueue {
 public:
  void push(std::vector<Event> events);
  [[nodiscard]] bool empty() const { return events_.empty(); }

  /// The events for one frame. Of a run of pointer moves, only the last is kept.
  std::vector<Event> take_frame();

 private:
  std::deque<Event> events_;
};

}  // namespace efield
