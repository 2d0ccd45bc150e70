// Means of potential over boundary elements, from which Galerkin's equations are made. An element has unit
// strength, and the mean is weighted by its density.
#pragma once

#include "kernels/shapes/extended_source.hpp"

namespace efield {

/// The mean potential of another element or of an image charge, in closed form.
double mutual_potential(const ExtendedSource& element, const ExtendedSource& induced);

/// The mean potential of a charged body. `wire_radius` is the radius of a rod or a ring.
double mean_potential(const ExtendedSource& element, const ExtendedSource& body, double wire_radius);

}  // namespace efield
