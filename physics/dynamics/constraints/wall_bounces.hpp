// Elastic bounces in a magnetic field and with links, where WallBox's parabola does not hold.
#pragma once

#include "kernels/nbody/wall_box.hpp"
#include "physics/dynamics/constraints/linkage.hpp"

namespace efield {

/// Linkage::step(), divided at each impact on a wall. An impact reverses the member's velocity towards the
/// wall by an impulse that the links pass on, and keeps the kinetic energy.
///
/// A member that is pressed against a wall would hop ever more often. Once a hop takes less time than
/// `shortest_hop`, the wall holds it, until the forces pull it away. Throws InputError if the bounces do not
/// end.
void step_between_walls(Linkage& linkage, const WallBox& walls, double length, double damping,
                        double shortest_hop);

}  // namespace efield
