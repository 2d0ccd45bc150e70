// Gauss's law. For charges, wires and round bodies in a sphere or a box, the flux is integrated apart from
// the enclosed charge; otherwise it follows from the part of them that is inside. Under the line law a
// surface is the wall of a cylinder or a box along z, and both values are per metre.
#pragma once

#include <span>

#include "physics/solved_world.hpp"
#include "platform/progress.hpp"

namespace efield {

struct GaussReading {
  double flux = 0;  ///< The surface integral of E, in N·m²/C.
  double enclosed_charge =
      0;             ///< The free charge. One that the surface cuts counts with the part of its ball inside.
  double noise = 0;  ///< The integration error. A smaller flux is indistinguishable from zero.
  double bound_charge = 0;  ///< Enclosed, in dielectrics and in the scene's own medium.
  bool has_dielectrics =
      false;  ///< Whether the scene has, so that the flux need not be the free charge over ε.
};

GaussReading gauss_sphere(const SolvedWorld& solved, glm::dvec3 centre, double radius,
                          const Progress& progress = {});

/// The box between two opposite corners. If they have the same z, that plane cuts it in half, and it is as
/// deep as its shorter side is long.
Bounds box_between(glm::dvec3 corner, glm::dvec3 opposite);
GaussReading gauss_box(const SolvedWorld& solved, const Bounds& box);
inline GaussReading gauss_box(const SolvedWorld& solved, glm::dvec2 corner, glm::dvec2 opposite, double z) {
  return gauss_box(solved, box_between({corner, z}, {opposite, z}));
}

/// The cylinder whose axis runs from `from` to `to`. Under the line law it is the box with the same section.
GaussReading gauss_cylinder(const SolvedWorld& solved, glm::dvec3 from, glm::dvec3 to, double radius);

/// As deep as the box around the corners is narrow.
double default_depth(std::span<const glm::dvec3> corners);
/// An outline in a plane of constant z, which cuts its depth in half.
GaussReading gauss_outline(const SolvedWorld& solved, std::span<const glm::dvec3> corners, double depth);

/// The flux that Gauss's law gives for a charge: q/ε.
double flux_of_charge(const Constants& constants, double q);

}  // namespace efield
