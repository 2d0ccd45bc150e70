// Finding the instant at which a charge passes through a gate.
#pragma once

#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

struct Gate {
  glm::dvec2 a{0}, b{0};

  /// The signed distance from the gate's line.
  [[nodiscard]] double side(glm::dvec2 point) const;
  bool operator==(const Gate&) const = default;
};

std::vector<Gate> gates_of(const Instruments& instruments);

struct Crossing {
  Gate gate;
  Charge charge;  ///< As it was on the gate.
  double time = 0;
};

struct Passage {
  Gate gate;
  std::size_t charge_index = 0;
  double share = 0;  ///< Of the way from the earlier world to the later one, if the path were straight.
};

/// The earliest passage between two states of one world that lie close together.
/// A charge that starts on a gate has already passed it.
std::optional<Passage> first_passage(const std::vector<Gate>& gates, const World& before, const World& after);

}  // namespace efield
