#pragma once

#include "physics/sources.hpp"

namespace efield {

struct Reading {
  double potential = 0;
  glm::dvec3 field{0};
  bool inside = false;  ///< Within a charge's radius, where the values depend on that radius.
};

/// V and E at a point, in double precision.
Reading probe(const World& world, const WorldSources& sources, glm::dvec3 point);

}  // namespace efield
