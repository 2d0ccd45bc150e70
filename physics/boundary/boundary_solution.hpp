#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "kernels/sources.hpp"
#include "physics/bodies/media.hpp"
#include "physics/bodies/topology.hpp"

namespace efield {

/// The solved charge and potential of one conductor. All charges are free charges.
struct ConductorState {
  double q = 0, potential = 0;
  double inner_q = 0, outer_q = 0;   ///< The charge on the inner and on the outer face.
  bool cavity_is_field_free = true;  ///< Whether the space that the conductor encloses is free of field.
};

/// The surface charge induced on each conductor and dielectric by one set of point charges, and the regions
/// that the conductors shield.
struct BoundarySolution {
  Bodies bodies;  ///< As they were solved, which is with their corner gaps.
  Constants constants;
  std::shared_ptr<const BodyTopology> topology;  ///< Null with charged bodies alone.
  Media media;
  /// Those of the charged bodies in order, then the boundary elements, then the images in round surfaces. The
  /// conducting plane comes last: a sheet without charge, and the mirror images of all other sources. Also
  /// holds the applied field.
  std::shared_ptr<const ExtendedSources> sources;
  std::size_t first_element = 0;    ///< Among the sources.
  std::vector<std::size_t> owners;  ///< The body that carries each source.
  /// The free part of each source's strength. Empty without dielectrics, where that is all of it.
  std::vector<double> free_strengths;
  /// The bound charge that dielectrics gather on the point charges within them.
  std::vector<PointSource> bound_on_charges;
  std::vector<ConductorState> conductors;
  bool outside_is_field_free = false;  ///< Whether the space outside all conductors is free of field.

  /// The index of the first conductor among the bodies.
  [[nodiscard]] std::size_t first_conductor() const { return bodies.size() - conductors.size(); }
  /// A conductor's state for display, with values below the solver's error set to zero. `body` is its index
  /// among the bodies.
  [[nodiscard]] ConductorState shown_state(std::size_t body) const;
  /// The potential of the conductor that shields this point, or none if the point is not shielded.
  [[nodiscard]] std::optional<double> shielded_potential(glm::dvec3 point) const;
  [[nodiscard]] bool is_in_metal(glm::dvec3 point) const;
  /// The free part of a point charge's strength.
  [[nodiscard]] double free_strength_of(const PointSource& charge) const {
    return charge.strength * media.at(media.off_surfaces(to_glm(charge.position)));
  }
  /// Whether a source is behind the conducting plane, and stands for the charge on it.
  [[nodiscard]] bool is_mirror_image(std::size_t source) const {
    return topology && owners[source] == topology->plane();
  }
};

/// Splits each conductor's charge between its inner and outer faces, and finds the field-free regions. All
/// other members of `solution` must already be set for these charges.
void find_shields(std::span<const PointSource> charges, BoundarySolution& solution);

}  // namespace efield
