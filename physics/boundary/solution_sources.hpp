#pragma once

#include "physics/boundary/boundary_solution.hpp"
#include "physics/boundary/boundary_solver.hpp"

namespace efield {

/// Appends the solved elements, the `images` and the conducting plane to a solution that holds the sources of
/// the charged bodies. `in_the_open` are the point charges outside metal, and `screens` hide the others.
void add_induced_sources(const BoundarySolver& solver, const BoundarySystem::Solution& solved,
                         const AppliedFields& applied, std::span<const PointSource> in_the_open,
                         std::vector<ImageCharge> images, std::span<const ImageCharge> screens,
                         BoundarySolution& solution);

}  // namespace efield
