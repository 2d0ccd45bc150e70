// Gauss's law for extended sources.
#pragma once

#include "physics/measure/flux.hpp"
#include "physics/measure/gauss_surface.hpp"

namespace efield {

/// Adds to `reading` the flux of the extended sources through the surface, and their enclosed charge. Wires
/// are taken as thin. Surface charge that lies right on the surface counts as inside, and half of a wire that
/// does.
void add_extended_flux(std::span<const ExtendedSource> sources, double coupling, const GaussSurface& surface,
                       const Progress& progress, GaussReading& reading);

}  // namespace efield
