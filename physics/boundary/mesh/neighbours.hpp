#pragma once

#include <vector>

#include "physics/boundary/mesh/basis.hpp"

namespace efield {

/// The part of an element's charge that the equations count towards a neighbour.
struct NeighbourShare {
  std::size_t neighbour;
  double share;
};

/// For each flat element of a dielectric, its neighbours on a smooth part of the surface.
///
/// Even elements stand for a smooth density σ whose mean over an element of width h is not their own, but
/// σ + h²∇²σ/12. Counting that in the field 2πσ of the surface itself, by these shares, removes the method's
/// second-order error, which a high permittivity would magnify.
std::vector<std::vector<NeighbourShare>> neighbour_shares(const BoundaryBasis& basis,
                                                          std::size_t first_conductor);

}  // namespace efield
