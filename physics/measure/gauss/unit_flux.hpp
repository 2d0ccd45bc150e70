// Gauss's law for one source of unit strength and radius `a`. Each source is integrated separately, so that
// the quadrature nodes can cluster where it comes close to the surface.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace efield {

struct UnitReading {
  double flux;
  double share;  ///< The fraction of the source that is inside.
};

/// The source is at distance `d` from the centre or the axis.
UnitReading ball_and_sphere(double d, double radius, double a);
UnitReading rod_and_cylinder(double d, double radius, double a);

/// `low` and `high` are the corners as seen from the source.
UnitReading ball_and_box(glm::dvec3 low, glm::dvec3 high, double a);
UnitReading rod_and_box(glm::dvec2 low, glm::dvec2 high, double a);

}  // namespace efield
