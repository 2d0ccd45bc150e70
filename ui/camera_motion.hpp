#pragma once

#include <optional>
#include "platform/stopwatch.hpp"
#include "scene/view.hpp"

namespace efield {

/// Moves the camera over time: it glides from one view to the next, and circles for a lecture.
class CameraMotion {
 public:
  /// Makes the picture turn smoothly from the view that it shows to whatever is asked for next.
  void start_glide() { from_ = shown_, share_ = 0, clock_.restart(); }
  void stop_glide() { from_.reset(); }

  /// Call once a frame. Turns `view` if it circles and is not `held`, and returns what the picture should
  /// show.
  const View& advance(View& view, bool held);
  [[nodiscard]] bool is_moving() const { return from_ || (shown_.camera.circling && !shown_.is_flat()); }

 private:
  View shown_;
  std::optional<View> from_;
  double share_ = 0;
  Stopwatch clock_;
};

}  // namespace efield
