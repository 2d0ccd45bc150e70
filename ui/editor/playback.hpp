#pragma once

#include <optional>

#include "physics/dynamics/radius_advice.hpp"
#include "platform/memo.hpp"
#include "ui/editor/document.hpp"

namespace efield {

/// The playback speed and other values that depend on the start of the run and are needed in every frame.
/// Each takes a pass over all charges, so it is cached until the start changes.
class Playback {
 public:
  /// Both arguments must outlive this object.
  Playback(const Simulation& simulation, const Document& document)
      : simulation_(simulation), document_(document) {}

  /// Marks the cached values as outdated. In a large scene they are not recomputed until the present gesture
  /// ends.
  void start_changed() { outdated_ = true; }
  /// Discards the cached values at once. Call it for a new document or the first edit of a gesture.
  void start_replaced(bool new_document);

  /// Simulated seconds per real second.
  [[nodiscard]] double speed();
  /// The run's fixed time step, or zero if the steps are adaptive.
  [[nodiscard]] double planned_step();
  /// Whether the radius is why the run needs so many steps. Once there is advice, it stays for this start.
  [[nodiscard]] const std::optional<RadiusAdvice>& radius_advice();

 private:
  unsigned version();
  [[nodiscard]] bool starts_with_movers() const;

  const Simulation& simulation_;
  const Document& document_;
  unsigned version_ = 0;
  bool outdated_ = false;
  View view_;  ///< The view for which the speed is chosen.
  Memo<std::pair<unsigned, View>, double> speed_;
  Memo<unsigned, double> planned_step_;
  Memo<unsigned, std::optional<RadiusAdvice>> radius_advice_;
};

}  // namespace efield
