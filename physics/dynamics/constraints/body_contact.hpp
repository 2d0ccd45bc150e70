// Contact between moving particles and bodies.
#pragma once

#include <optional>

#include "kernels/nbody/stepper.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The fraction of the straight move at which the particle lands on a conductor, or none. A particle lands
/// when it is within its radius of the surface and not receding, or when it is inside the metal.
std::optional<double> landing_share(const World& world, Double3 from, Double3 to);

/// Adds to the adaptive step's rate sums so that steps shorten near a body. The body's nearest point is
/// treated as another particle.
void add_body_rates(const World& world, const Particle& particle, PairSums& sums);

}  // namespace efield
