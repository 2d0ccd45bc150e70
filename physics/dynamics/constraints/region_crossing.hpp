#pragma once

#include "physics/bodies/regions.hpp"
#include "physics/dynamics/constraints/linkage.hpp"

namespace efield {

/// The share of a step of `length` seconds that a member can take in its present fields: up to just beyond
/// the next edge of a region, or up to a wall, after which its path must be looked at again. Links are
/// ignored.
double share_in_present_fields(const Linkage::Member& member, double length, double damping,
                               const RegionEdges& edges, const WallBox& walls);

}  // namespace efield
