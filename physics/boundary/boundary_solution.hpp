#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "kernels/sources.hpp"
#include "scene/scene.hpp"

namespace efield {

/// Charges are free charges.
struct ConductorState {
  double q = 0, potential = 0;
  double inner_q = 0, outer_q = 0;  ///< On either face.
  bool is_empty = true;             ///< There is no field in the space that its inner face bounds.
};

/// The surface charge on each conductor for one set of point charges, and where the conductors leave no
/// field.
struct BoundarySolution {
  Bodies bodies;
  Constants constants;
  /// The charged bodies in their order, then the boundary elements, then image charges; and the applied
  /// field.
  std::shared_ptr<const ExtendedSources> sources;
  std::vector<ConductorState> conductors;
  bool is_empty_outside = false;  ///< The conductors keep all field within them.

  /// The index of the first conductor among the bodies.
  [[nodiscard]] std::size_t first_conductor() const { return bodies.size() - conductors.size(); }
  /// The state of the conductor that has this index among the bodies, with zero for what is only the solver's
  /// error.
  [[nodiscard]] ConductorState shown_state(std::size_t body) const;
  /// The potential of the conductor that keeps all field from the point, if one does.
  [[nodiscard]] std::optional<double> shielded_potential(glm::dvec3 point) const;
  [[nodiscard]] bool is_in_metal(glm::dvec3 point) const;
};

/// Shares each conductor's charge between its faces, and finds the spaces without field. The solution must be
/// the one for these charges, and complete otherwise.
void find_shields(std::span<const PointSource> charges, BoundarySolution& solution);

}  // namespace efield
