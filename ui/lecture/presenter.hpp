#pragma once

#include <vector>

#include "figure/draw/canvas.hpp"
#include "ui/input/events.hpp"

namespace efield {

/// What a lecturer does over the picture: the pen, the spotlight and the blank screen. None of it is saved.
class Presenter {
 public:
  enum class Tool { none, pen, spotlight };

  /// Takes up the tool, or puts it down if it is in hand.
  void toggle(Tool tool) { tool_ = tool_ == tool ? Tool::none : tool, is_drawing_ = false; }
  [[nodiscard]] Tool tool() const { return tool_; }
  void blank() { is_blank_ = true; }
  [[nodiscard]] bool is_blank() const { return is_blank_; }
  [[nodiscard]] bool has_ink() const { return !strokes_.empty(); }
  void erase() { strokes_.clear(), is_drawing_ = false; }
  /// Call with what names the slide. The ink is erased when that changes.
  void follow_slide(unsigned document, std::size_t step);

  /// Returns whether it has used up the event. `covered` says that the pointer is over a control.
  bool handle(const Event& event, const Viewport& viewport, bool covered);
  void draw(Canvas& canvas) const;

 private:
  Tool tool_ = Tool::none;
  bool is_blank_ = false, is_drawing_ = false;
  std::optional<Point> pointer_;
  double spot_radius_ = 110;                      ///< In style units.
  std::vector<std::vector<glm::dvec3>> strokes_;  ///< In the world, so that they pan and zoom with it.
  std::pair<unsigned, std::size_t> slide_;
};

}  // namespace efield
