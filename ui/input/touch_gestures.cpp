#include "ui/input/touch_gestures.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

namespace efield {

std::vector<Event> TouchGestures::translate(std::vector<Event> events, double scale) {
  using Type = Event::Type;
  for (Event& event : events) {
    const auto finger = std::ranges::find(fingers_, event.finger, &Finger::id);
    if (event.type == Type::touch_start) {
      land(event);
    } else if (event.type == Type::touch_move) {
      if (finger != fingers_.end()) slide(event, *finger, scale);
    } else if (event.type == Type::touch_end || event.type == Type::touch_cancel) {
      if (finger == fingers_.end()) continue;
      fingers_.erase(finger);
      lift(event);
    } else if (event.type == Type::touch_rest) {
      if (state_ != State::undecided) continue;
      // On a control the finger goes on hovering, which shows its tooltip.
      if (surface_ != Surface::picture) continue;
      for (const bool down : {true, false}) emit_button(Button::right, down, first_.position, event.time);
      state_ = State::spent;
    } else {
      out_.push_back(std::move(event));
    }
  }
  return std::exchange(out_, {});
}

void TouchGestures::land(const Event& event) {
  if (fingers_.empty()) {
    first_ = event;
    surface_ = surface_at_(event.position);
    state_ = State::undecided;
    emit(Event::Type::move, event.position, event.time);
  } else if (fingers_.size() == 1 && surface_ == Surface::picture) {
    if (state_ == State::dragging) emit_button(Button::left, false, fingers_[0].at, event.time);
    state_ = State::pinching;
  } else {
    return;
  }
  fingers_.push_back({event.finger, event.position});
}

void TouchGestures::slide(const Event& event, Finger& finger, double scale) {
  constexpr double kTremor = 7;  // style units that a finger moves without meaning to
  const Point before = std::exchange(finger.at, event.position), travel = event.position - first_.position;
  if (state_ == State::undecided && glm::length(travel) > kTremor * scale) {
    const bool scrolls = surface_ == Surface::scrolling_controls && std::abs(travel.y) > std::abs(travel.x);
    state_ = scrolls ? State::scrolling : State::dragging;
    scrolls ? emit(Event::Type::leave, first_.position, event.time)
            : emit_button(Button::left, true, first_.position, first_.time);
  }
  if (state_ == State::dragging) emit(Event::Type::move, event.position, event.time);
  if (state_ == State::scrolling) {
    emit(Event::Type::scroll, first_.position, event.time);
    out_.back().shift = event.position - before;
  }
  if (state_ == State::pinching) {
    const Point other = fingers_[&finger == fingers_.data() ? 1 : 0].at;
    emit(Event::Type::pinch, 0.5 * (finger.at + other), event.time);
    out_.back().shift = 0.5 * (finger.at - before);
    out_.back().zoom =
        std::max(glm::distance(finger.at, other), 1.0) / std::max(glm::distance(before, other), 1.0);
  }
}

void TouchGestures::lift(const Event& event) {
  const bool tapped = state_ == State::undecided && event.type == Event::Type::touch_end;
  if (tapped) emit_button(Button::left, true, first_.position, first_.time);
  if (tapped || state_ == State::dragging)
    emit_button(Button::left, false, tapped ? first_.position : event.position, event.time);
  // After a tap on the picture the pointer stays, so that the field can be read there.
  if (surface_ != Surface::picture || state_ == State::dragging || state_ == State::pinching)
    emit(Event::Type::leave, event.position, event.time);
  state_ = State::spent;
}

void TouchGestures::emit(Event::Type type, Point at, double time) {
  out_.push_back({.type = type, .position = at, .time = time, .by_finger = true});
}

void TouchGestures::emit_button(Button button, bool down, Point at, double time) {
  emit(Event::Type::button, at, time);
  out_.back().button = button;
  out_.back().down = down;
}

}  // namespace efield
