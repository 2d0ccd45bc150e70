#include "ui/editor/playback.hpp"

#include "physics/playback/playback_speed.hpp"

namespace efield {

void Playback::start_replaced(bool new_document) {
  ++version_;
  outdated_ = false;
  if (new_document || is_large_scene(simulation_.start())) view_ = document_.view.without_camera();
}

unsigned Playback::version() {
  const bool waits = document_.history.in_gesture() && is_large_scene(simulation_.start());
  if (!waits && std::exchange(outdated_, false)) ++version_;
  return version_;
}

bool Playback::starts_with_movers() const {
  return simulation_.snapshot()->has_movers || !simulation_.snapshot()->landings.empty();
}

double Playback::speed() {
  if (document_.display.playback_speed) return *document_.display.playback_speed;
  if (!starts_with_movers()) return 1;
  // The speed follows the view only before the run starts, so that zooming does not change a run's pace. In a
  // large scene it is too costly to recompute in every frame of a pan.
  if (!simulation_.playing() && simulation_.snapshot()->time == 0 && !is_large_scene(simulation_.start()))
    view_ = document_.view.without_camera();
  return speed_.get({version(), view_}, [&] {
    return default_playback_speed(simulation_.start(), view_, *simulation_.snapshot());
  });
}

double Playback::planned_step() {
  if (!starts_with_movers()) return 0;
  return planned_step_.get(version(), [&] { return plan_steps(simulation_.start()).fixed_step; });
}

const std::optional<RadiusAdvice>& Playback::radius_advice() {
  // A fixed step depends on the start alone. An adaptive one is short only while charges overlap.
  const bool adaptive = planned_step() == 0;
  if (adaptive && !radius_advice_.value()) radius_advice_ = {};
  return radius_advice_.get(version(), [&] {
    return advise_on_radius(adaptive ? simulation_.snapshot()->world : simulation_.start());
  });
}

}  // namespace efield
