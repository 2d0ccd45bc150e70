#pragma once

#include "physics/solved_world.hpp"

namespace efield {

/// Simulated seconds per real second at which the scene's quicker charges move at a pace the eye can follow.
/// It is 1, 2 or 5 times a power of ten, and 1 where nothing would move.
double default_playback_speed(const World& world, const View& view, const SolvedWorld& earlier = {});

}  // namespace efield
