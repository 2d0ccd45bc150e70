#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "scene/display.hpp"
#include "scene/lesson/question.hpp"
#include "scene/lesson/thing.hpp"
#include "scene/view.hpp"

namespace efield {

inline constexpr std::size_t kMaxSteps = 200;
/// In bytes, for a caption, a question, or an instrument's label.
inline constexpr std::size_t kLongestText = 2000;

/// One slide of a scene.
struct LessonStep {
  /// The `time` of a step that plays until it is stopped.
  static constexpr double kPlaysOn = HUGE_VAL;

  std::string caption;
  LayerSet layers;
  FieldQuantity quantity = FieldQuantity::electric;
  Concealment concealed;
  View view;
  double time = 0;  ///< The scene plays until this time, or until a gate stops it.

  bool operator==(const LessonStep&) const = default;
};

/// What becomes of the run when a step is shown.
enum class RunChange {
  none,    ///< It stays where the step before left it.
  rewind,  ///< It goes back to the start, and plays from there to the step's time.
  go_on,   ///< It plays on to the step's time.
};

/// `before` is the time of the step that was shown until now, or zero, and `now` that of the run.
inline RunChange run_change(const LessonStep& step, double before, double now) {
  if (step.time > 0 && step.time == before && now > 0) return RunChange::none;
  return step.time <= now ? RunChange::rewind : RunChange::go_on;
}

/// What makes a scene a part of a lecture, or homework.
struct Lesson {
  Concealment concealed;  ///< In the overview, which is the scene's picture while no step is shown.
  ThingSet locked;
  std::vector<LessonStep> steps;
  std::optional<Question> question;

  bool operator==(const Lesson&) const = default;
};

}  // namespace efield
