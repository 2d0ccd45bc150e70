#pragma once

#include "physics/solved_world.hpp"

namespace efield {

struct BodyForce {
  glm::dvec3 newtons{0};  ///< Per metre under the line law.
  /// Whether it may miss kConductorAccuracy, because much of it acts at a sharp edge where two bodies meet,
  /// closer to that edge than the smallest element.
  bool is_inaccurate = false;
  double gross = 0;  ///< About the sum of the sizes of the pulls on its parts.
};

inline constexpr std::string_view kInaccurateForceCause = "it meets another at a sharp tip or edge";

/// The net electric force on the conductor or the dielectric with this index among the bodies. The pressure
/// on a face that two share counts for the conductor, or else the earlier dielectric. It takes about as long
/// as a solve.
BodyForce force_on_body(const SolvedWorld& solved, std::size_t body);

}  // namespace efield
