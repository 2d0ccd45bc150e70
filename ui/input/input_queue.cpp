#include "ui/input/input_queue.hpp"

#include <algorithm>

namespace efield {
namespace {

/// Whether the event must end its frame. Plain characters reach text fields as text events, so any number of
/// them fit in a frame.
bool is_transition(const Event& event) {
  if (event.type == Event::Type::button) return true;
  return event.type == Event::Type::key &&
         (event.key >= Key::escape || event.key == key_of(' ') || event.modifiers.ctrl);
}

}  // namespace

void InputQueue::push(std::vector<Event> events) {
  for (Event& event : events) {
    // At most one repeat is queued, so a held key stops acting on release however slow the frames are.
    const auto is_repeat = [](const Event& queued) { return queued.repeat; };
    if (event.repeat && std::ranges::any_of(events_, is_repeat)) continue;
    events_.push_back(std::move(event));
  }
}

std::vector<Event> InputQueue::take_frame() {
  std::vector<Event> frame;
  bool has_text = false;
  while (!events_.empty()) {
    const Event& next = events_.front();
    const bool transition = is_transition(next);
    if (transition && has_text) break;
    has_text = has_text || next.type == Event::Type::text;
    if (next.type == Event::Type::move && !frame.empty() && frame.back().type == Event::Type::move)
      frame.pop_back();
    frame.push_back(next);
    events_.pop_front();
    if (transition) break;
  }
  return frame;
}

}  // namespace efield
