#pragma once

#include "physics/solved_world.hpp"

namespace efield {

struct Ghost {
  glm::dvec3 at;
  double q;
};

/// The strongest of the point images behind the conducting plane and in conducting spheres or cylinders: the
/// charges that a textbook would put there. What only corrects them for other neighbours is left out.
std::vector<Ghost> image_charges(const SolvedWorld& solved);

}  // namespace efield
