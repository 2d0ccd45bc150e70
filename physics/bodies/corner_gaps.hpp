#pragma once

#include "scene/scene.hpp"

namespace efield {

/// The width of an insulating gap, as a fraction of the smaller conductor's size.
inline constexpr double kCornerGap = 5e-4;

/// Under the line law, a held plate whose end touches a conductor at another potential is insulated from it.
/// This gives the bodies with each such end drawn back by kCornerGap.
Bodies with_corner_gaps(const World& world);

}  // namespace efield
