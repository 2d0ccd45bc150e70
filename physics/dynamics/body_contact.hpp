// What the shapes of bodies mean for a moving particle.
#pragma once

#include <optional>

#include "kernels/nbody/stepper.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The share of a straight move after which the particle lands on a conductor, if it does: when it is within
/// its radius of the surface and getting no further away, or in the metal.
std::optional<double> landing(const World& world, Double3 from, Double3 to);

/// Shortens the step near a body, as if its nearest point were another particle.
void add_body_rates(const World& world, const Particle& particle, PairSums& sums);

}  // namespace efield
