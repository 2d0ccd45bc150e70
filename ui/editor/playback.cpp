#include "ui/editor/playback.hpp"

#include "physics/dynamics/playback_speed.hpp"
#include "scene/defaults.hpp"

namespace efield {

void Playback::start_replaced(bool new_document) {
  ++version_;
  outdated_ = false;
  if (new_document || is_large_scene(simulation_.start())) view_ = document_.view;
}

unsigned Playback::version() {
  const bool waits = document_.history.in_gesture() && is_large_scene(simulation_.start());
  if (!waits && std::exchange(outdated_, false)) ++version_;
  return version_;
}

double Playback::speed() {
  if (document_.display.playback_speed) return *document_.display.playback_speed;
  if (!simulation_.snapshot()->has_movers) return 1;
  // The speed follows the view only before the run starts, so that zooming does not change a run's pace. In a
  // large scene it is too costly to recompute in every frame of a pan.
  if (!simulation_.playing() && simulation_.snapshot()->time == 0 && !is_large_scene(simulation_.start()))
    view_ = document_.view;
  return speed_.get({version(), view_}, [&] {
    return default_playback_speed(simulation_.start(), view_, *simulation_.snapshot());
  });
}

double Playback::planned_step() {
  if (!simulation_.snapshot()->has_movers) return 0;
  return planned_step_.get(version(), [&] { return plan_steps(simulation_.start()).fixed_step; });
}

const Bounds& Playback::start_bounds() {
  return start_bounds_.get(version(), [&] { return bounds_of(simulation_.start()); });
}

}  // namespace efield
