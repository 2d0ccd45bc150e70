// Gauss's law for extended sources.
#pragma once

#include "physics/measure/gauss/flux.hpp"
#include "physics/measure/gauss/gauss_surface.hpp"

namespace efield {

/// A flux, the strength that is inside the surface, and the flux's error.
struct SourceReading {
  double flux = 0, strength = 0, noise = 0;
};

/// Wires are taken as thin. Surface charge that lies right on the surface counts as inside, and half of a
/// wire that does.
SourceReading read_extended(std::span<const ExtendedSource> sources, const GaussSurface& surface,
                            const Progress& progress);

}  // namespace efield
