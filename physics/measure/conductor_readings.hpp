// The energy that conductors store, and the forces on them. Under the line law both are per metre.
#pragma once

#include "physics/solved_world.hpp"

namespace efield {

/// ½ΣQV over the conductors.
double stored_energy(const SolvedWorld& solved);

/// Whether stored_energy() is all of the field's energy. It is not with other sources, nor under the line law
/// with a net charge, whose energy is infinite.
bool stores_all_energy(const SolvedWorld& solved);

/// The net electric force on the conductor with this index among the bodies. It takes about as long as a
/// solve.
glm::dvec3 force_on_conductor(const SolvedWorld& solved, std::size_t body);

/// Whether force_on_conductor() misses kConductorAccuracy, because the conductor meets another at a sharp
/// tip. Much of the force between the two then acts closer to the tip than the shortest strip.
bool force_is_inaccurate(const World& world, std::size_t body);

}  // namespace efield
