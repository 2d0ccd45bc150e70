#pragma once

#include "scene/scene.hpp"

namespace efield {

/// What can be taken from the tray.
enum class ParticleKind { positive, negative, electron, proton, alpha, test };

/// A charge of that kind, at rest at the origin. Plain and test charges are sized to suit `world`, so that
/// they make a visible difference at any scale.
Charge make_particle(ParticleKind kind, const World& world);

/// What can be built. Under the line law, rods and rings are plates and tubes, and balls are cylinders.
enum class BodyPreset { rod, ring, ball, hollow_ball, plate, box };

/// One of that kind around the origin, reaching `half_size` to either side. Conductors are neutral.
Body make_body(BodyPreset kind, const World& world, double half_size);

}  // namespace efield
