#pragma once

#include "physics/solved_world.hpp"

namespace efield {

struct Reading {
  double potential = 0;
  glm::dvec3 field{0};
  bool inside = false;         ///< Within the radius of a charge, a segment or a ring, or in solid metal.
  bool shielded = false;       ///< Shielded by a conductor, so `field` is only the solver's error.
  double permittivity = 1;     ///< Relative to the vacuum.
  glm::dvec3 displacement{0};  ///< D
};

/// V and E at a point, in double precision. E includes that of regions, which has no V.
Reading probe(const SolvedWorld& solved, glm::dvec3 point);
/// The same as a JSON object, which is what the probe command and the page give to scripts.
std::string probe_json(const SolvedWorld& solved, glm::dvec3 point);

}  // namespace efield
