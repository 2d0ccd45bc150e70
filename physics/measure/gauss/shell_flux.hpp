// Gauss's law for the surface charge of a conducting sphere.
#pragma once

#include <span>

#include "kernels/shapes/extended_source.hpp"
#include "physics/measure/gauss/gauss_surface.hpp"

namespace efield {

/// The flux of shells that all lie on one sphere, by integrating their field over the surface. `tolerance` is
/// a flux.
double flux_of_shells(std::span<const ExtendedSource> shells, const GaussSurface& surface, double tolerance);

/// The part of their strength that is inside the surface, by integrating their density. `tolerance` is a
/// strength.
double enclosed_strength_of_shells(std::span<const ExtendedSource> shells, const GaussSurface& surface,
                                   double tolerance);

}  // namespace efield
