// Gauss's law for extended sources.
#pragma once

#include "physics/measure/flux.hpp"

namespace efield {

/// A sphere or, if it has no radius, a box. Under the line law, a metre of its wall along z.
struct GaussSurface {
  glm::dvec3 centre{0};
  double radius = 0;
  glm::dvec3 half_size{0};
};

/// Adds the integral of their whole field, and the part of their charge that is within.
void add_extended_flux(const Sources& sources, double coupling, GaussSurface surface, GaussReading& reading);

}  // namespace efield
