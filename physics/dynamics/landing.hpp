#pragma once

#include <cstddef>
#include <glm/vec3.hpp>

#include "scene/shared_vector.hpp"

namespace efield {

/// A charge's arrival at a conductor, where it then stays pinned.
struct Landing {
  std::size_t charge_index = 0;
  double time = 0;
  glm::dvec3 position{0};
  glm::dvec3 velocity{0};  ///< Just before it stopped.
};

/// In the order in which the steps found them.
using Landings = SharedVector<Landing>;

/// Appends the landings of a run that began at time `origin`.
inline Landings joined(Landings earlier, const Landings& later, double origin) {
  for (Landing landing : later) {
    landing.time += origin;
    earlier.push_back(landing);
  }
  return earlier;
}

}  // namespace efield
