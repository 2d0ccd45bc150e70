#pragma once

#include "platform/memo.hpp"
#include "scene/shapes/bounds.hpp"
#include "ui/editor/document.hpp"

namespace efield {

/// How fast a document plays, and what else the window asks about the start of its run in every frame. Each
/// answer takes a pass over all charges, so it is kept until the start changes.
class Playback {
 public:
  /// Both must outlive it.
  Playback(const Simulation& simulation, const Document& document)
      : simulation_(simulation), document_(document) {}

  /// The start of the run has changed. Of a large scene that is being edited in every frame of a gesture, the
  /// answers follow only when the gesture ends.
  void start_changed() { outdated_ = true; }
  /// The same, for another document or the first edit of a gesture, which they follow at once.
  void start_replaced(bool new_document);

  /// Simulated seconds per real second.
  [[nodiscard]] double speed();
  /// The fixed step that the run takes, or zero for adaptive ones.
  [[nodiscard]] double planned_step();
  /// Around the charges and bodies at the start.
  [[nodiscard]] const Bounds& start_bounds();

 private:
  unsigned version();

  const Simulation& simulation_;
  const Document& document_;
  unsigned version_ = 0;
  bool outdated_ = false;
  View view_;  ///< That the speed is chosen for.
  Memo<std::pair<unsigned, View>, double> speed_;
  Memo<unsigned, double> planned_step_;
  Memo<unsigned, Bounds> start_bounds_;
};

}  // namespace efield
