#pragma once

#include "scene/scene.hpp"

namespace efield {

/// Whether a conductor with straight sides meets another at a tip so sharp that the force between them cannot
/// be resolved.
bool meets_at_sharp_tip(const World& world, std::size_t body);

}  // namespace efield
