#pragma once

#include <functional>
#include <vector>

#include "ui/input/events.hpp"

namespace efield {

/// Turns fingers into the events that the picture and the controls know: a tap into a click, a long press
/// into a right click, one moving finger into a drag or a scroll, and two into a pinch.
class TouchGestures {
 public:
  enum class Surface { picture, controls, scrolling_controls };
  using SurfaceAt = std::function<Surface(Point)>;

  explicit TouchGestures(SurfaceAt surface_at) : surface_at_(std::move(surface_at)) {}

  /// Other events pass through. `scale` is the pixels in a style unit.
  std::vector<Event> translate(std::vector<Event> events, double scale);

 private:
  /// A finger is undecided until it moves, lifts or rests. A spent one does nothing more.
  enum class State { undecided, dragging, scrolling, pinching, spent };
  struct Finger {
    int id;
    Point at;
  };

  void land(const Event& event);
  void slide(const Event& event, Finger& finger, double scale);
  void lift(const Event& event);
  void emit(Event::Type type, Point at, double time);
  void emit_button(Button button, bool down, Point at, double time);

  SurfaceAt surface_at_;
  std::vector<Finger> fingers_;  ///< At most two. Any further ones are ignored.
  State state_ = State::spent;
  Surface surface_ = Surface::picture;
  Event first_;  ///< The first finger's landing.
  std::vector<Event> out_;
};

}  // namespace efield
