// What the shapes of fixtures mean for a moving body.
#pragma once

#include <optional>

#include "kernels/stepper.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The share of a straight move after which the body lands on a conductor, if it does: when it is within its
/// radius of the surface and getting no further away, or in the metal.
std::optional<double> landing(const World& world, Double3 from, Double3 to);

/// Shortens the step near a fixture, as if its nearest point were another body.
void add_fixture_urgency(const World& world, const Body& body, PairSums& sums);

}  // namespace efield
