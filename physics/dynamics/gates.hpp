// Finding the instant at which a charge passes through a gate.
#pragma once

#include <optional>
#include <vector>

#include "physics/dynamics/landing.hpp"
#include "scene/scene.hpp"

namespace efield {

struct Gate {
  /// A barrier and a target end a game, so the run cannot go on from them. A target stops only test charges.
  enum class Role { timing, barrier, target };

  glm::dvec2 a{0}, b{0};
  Role role = Role::timing;

  /// The signed distance from the gate's line.
  [[nodiscard]] double side(glm::dvec2 point) const;
  bool operator==(const Gate&) const = default;
};

/// A target is a ring of short gates.
std::vector<Gate> gates_of(const Instruments& instruments);

struct Crossing {
  Gate gate;
  Charge charge;  ///< The charge's state at the crossing.
  double time = 0;

  [[nodiscard]] bool ends_game() const { return gate.role != Gate::Role::timing; }
};

struct CrossingEstimate {
  Gate gate;
  std::size_t charge_index = 0;
  double share = 0;  ///< The fraction of the way from the earlier state to the later, on a straight path.
};

/// The earliest gate crossing between two states of one world that are close in time. A charge that starts on
/// a gate counts as having passed it already.
std::optional<CrossingEstimate> first_crossing(const std::vector<Gate>& gates, const World& before,
                                               const World& after);

/// A gate that lies on the surface where the charge landed. The charge stops a radius short of it, so it
/// counts if it is ahead of the charge and within two radii.
std::optional<Gate> gate_reached_by(const Landing& landing, const std::vector<Gate>& gates, double radius);

}  // namespace efield
