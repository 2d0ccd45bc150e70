#pragma once

#include "physics/engine.hpp"
#include "scene/scene.hpp"

namespace efield {

/// The engine with its method set to `direct` or `fast`, for the forces on `targets` of the world's charges.
/// `automatic` becomes the one that the back end's measured costs show to be quicker.
Engine with_force_method(Engine engine, const World& world, std::size_t targets);

}  // namespace efield
