#include "scene/shapes/rigid_motion.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace efield {

RigidMotion RigidMotion::turn(glm::dvec2 pivot, double degrees) {
  const glm::dvec2 x_axis(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
  return {.pivot = pivot, .x_axis = std::fmod(degrees, 90) == 0 ? glm::round(x_axis) + 0.0 : x_axis};
}

}  // namespace efield
