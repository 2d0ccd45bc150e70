#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "physics/playback/simulation.hpp"

namespace efield {

/// Holds charges at the pointer while the others move on. The scene is edited only when the drag ends.
class ChargeDrag {
 public:
  explicit ChargeDrag(Simulation& simulation) : simulation_(simulation) {}

  [[nodiscard]] bool active() const { return before_.has_value(); }

  /// Starts the drag, or moves the same charges further.
  void move(std::vector<Charge> charges) {
    if (!before_) before_ = simulation_.state();
    simulation_.hold(std::move(charges));
  }

  /// Ends the drag, and returns the state from before it. None if there was no drag.
  std::optional<SimulationState> end() { return std::exchange(before_, std::nullopt); }

 private:
  Simulation& simulation_;
  std::optional<SimulationState> before_;
};

}  // namespace efield
