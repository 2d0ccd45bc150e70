#pragma once

#include "scene/scene.hpp"

namespace efield {

/// The factor, from 1 to 30, by which adaptive steps must shorten to keep the energy through a close
/// approach.
///
/// A step's error is a share of the energy that the pair exchanges at the time. On a very eccentric orbit, or
/// in a head-on fall, that is many times the orbit's own energy. The depth of the approach is foreseen from
/// Kepler's orbit, for each charge that one other charge dominates. Takes time in proportion to the pairs.
double close_approach_refinement(const World& world);

}  // namespace efield
