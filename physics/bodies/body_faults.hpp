#pragma once

#include <optional>
#include <string>
#include <vector>

#include "physics/bodies/topology.hpp"

namespace efield {

/// Where a scene file has a body, such as "conductors[0]".
std::string key_of_body(const World& world, std::size_t index);

/// The reason why a world's field cannot be computed.
struct Fault {
  std::string cause;
  std::vector<std::size_t> bodies;  ///< The indices of the bodies at fault. May be empty.
  enum class Remedy { none, depth_or_line_law, point_law };
  Remedy remedy = Remedy::none;

  /// The cause, prefixed with the scene-file keys of the bodies at fault, such as "conductors[0]".
  [[nodiscard]] std::string with_keys(const World& world) const;
};

/// The fault for a scene with conductors that has more than `most` source charges.
Fault too_many_sources(std::size_t most);

/// Finds the first shape that is degenerate, runs into another, or is not supported by the force law.
std::optional<Fault> find_shape_fault(const World& world);

/// Finds a conducting plane that the uniform field runs along, so that it could not have one potential.
std::optional<Fault> find_field_along_plane(const Bodies& bodies, glm::dvec2 uniform_field);

/// Finds two joined conductors that are held at different potentials.
std::optional<Fault> find_short_circuit(const Bodies& bodies, const BodyTopology& topology);

}  // namespace efield
