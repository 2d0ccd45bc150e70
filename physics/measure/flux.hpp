// Gauss's law, with the flux and the enclosed charge computed independently. Under the line law a surface is
// the wall of a cylinder or a box along z, and both values are per metre.
#pragma once

#include "physics/solved_world.hpp"
#include "platform/progress.hpp"

namespace efield {

struct GaussReading {
  double flux = 0;             ///< The surface integral of E, in N·m²/C.
  double enclosed_charge = 0;  ///< A charge that the surface cuts counts with the part of its ball inside.
  double noise = 0;            ///< The integration error. A smaller flux is indistinguishable from zero.
};

GaussReading gauss_sphere(const SolvedWorld& solved, glm::dvec3 centre, double radius,
                          const Progress& progress = {});

/// The box has two opposite corners in the plane at `z`, which cuts it in half. It is as deep as its
/// shorter side is long.
GaussReading gauss_box(const SolvedWorld& solved, glm::dvec2 corner, glm::dvec2 opposite, double z);

/// The flux that Gauss's law gives for a charge: q/ε.
double flux_of_charge(const Constants& constants, double q);

}  // namespace efield
