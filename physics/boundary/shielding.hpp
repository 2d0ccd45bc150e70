// What closed conductors hold, and where they leave no field.
#pragma once

#include <optional>
#include <span>

#include "physics/boundary/boundary_problem.hpp"

namespace efield {

/// The index of the smallest conductor around a point, other than `excluded`.
std::optional<std::size_t> innermost_conductor(const Bodies& bodies, std::size_t first_conductor,
                                               glm::dvec3 point, std::size_t excluded = SIZE_MAX);

/// Shares each conductor's charge between its faces, and finds the empty spaces. The states must have their
/// q.
void find_shields(const Bodies& bodies, const Constants& constants, std::span<const PointSource> charges,
                  BoundarySolution& solved);

}  // namespace efield
