// Annotations and instruments that follow other things.
#pragma once

#include <optional>
#include <vector>

#include "scene/scene.hpp"

namespace efield {

/// The points of a thing to which an annotation can be attached, with its middle first. They keep their order
/// as it moves, turns or is resized. There are none if it no longer exists. `z` is that of the viewing plane.
std::vector<glm::dvec3> anchor_points(Thing thing, const World& world, const Instruments& instruments,
                                      double z);

/// The instruments, with each anchored point at the present place of what it follows.
Instruments following_anchors(Instruments instruments, const World& world, double z);

/// The charge that a point of the instrument is attached to, or null.
const Charge* charge_under(const Instrument& instrument, std::size_t point, const World& world);

/// Deletes an instrument, and updates all that refers to instruments by their index.
void remove_instrument(std::size_t index, Instruments& instruments, Lesson& lesson);

}  // namespace efield
