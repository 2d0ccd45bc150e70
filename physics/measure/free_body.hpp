// The separate forces on a charge, and what a link carries.
#pragma once

#include <optional>
#include <vector>

#include "physics/solved_world.hpp"

namespace efield {

/// The forces on one charge. The push of a pin, a wall or a body is not among them.
struct FreeBody {
  glm::dvec3 electric{0}, magnetic{0}, weight{0}, drag{0};
  std::vector<glm::dvec3> links;  ///< The pull or the push of each link.
  glm::dvec3 velocity{0};
  bool is_pinned = false;
  ForceLaw units = ForceLaw::point;

  [[nodiscard]] glm::dvec3 net() const;
};

FreeBody free_body_of(const SolvedWorld& solved, std::size_t index);

struct LinkReading {
  double length = 0;
  double tension = 0;  ///< Negative if the link is pushed together.
  /// Set if just one end is pinned: the angle in degrees from straight down, positive to the right.
  std::optional<double> swing;
  /// Both are about the link's middle, which matters for the moment only if the pair has a net charge.
  glm::dvec3 dipole_moment{0}, torque{0};
  bool is_neutral = true;
  ForceLaw units = ForceLaw::point;
};

/// The torque is that of the electric forces. Charges that are not linked have no tension.
LinkReading read_link(const SolvedWorld& solved, ChargeId from, ChargeId to);

}  // namespace efield
