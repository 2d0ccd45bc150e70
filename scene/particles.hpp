#pragma once

#include "scene/scene.hpp"

namespace efield {

/// What can be taken from the tray.
enum class Particle { positive, negative, electron, proton, alpha, test };

/// A charge of that kind, at rest at the origin. Plain and test charges are sized to suit `world`, so that
/// they make a visible difference at any scale.
Charge make_particle(Particle kind, const World& world);

}  // namespace efield
