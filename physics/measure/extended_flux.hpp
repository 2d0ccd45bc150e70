// Gauss's law for extended sources.
#pragma once

#include "physics/measure/flux.hpp"

namespace efield {

/// A sphere or, if `radius` is zero, a box. Under the line law, one metre of a cylinder or box along z.
struct GaussSurface {
  glm::dvec3 centre{0};
  double radius = 0;
  glm::dvec3 half_size{0};
};

/// Adds to `reading` the flux of the extended sources through the surface, and their enclosed charge.
void add_extended_flux(const Sources& sources, double coupling, GaussSurface surface, GaussReading& reading);

}  // namespace efield
