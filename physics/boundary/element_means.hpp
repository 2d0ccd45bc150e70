// Means over boundary elements, from which Galerkin's equations are made. An element has unit strength, and
// the mean is weighted by its density. The other source must not cross it.
#pragma once

#include <array>

#include "kernels/sources.hpp"

namespace efield {

/// The mean potential of a source. `wire_radius` is the radius of a rod or a ring.
double mean_potential(const ExtendedSource& element, const ExtendedSource& source, double wire_radius = 0);

/// Its mean field. A flat element has none on itself, and a round one must not share its surface with the
/// source.
Double3 mean_field(const ExtendedSource& element, const ExtendedSource& source, double wire_radius = 0);

/// The flux of a source through a round element, just outside it and just inside, over 4π. It is weighted by
/// the element's density, as a fraction of the mean density.
std::array<double, 2> flux_through_round(const ExtendedSource& round, const ExtendedSource& source,
                                         double wire_radius = 0);

/// The same for a uniform field, and for a flat element too.
double flux_of_uniform_field(const ExtendedSource& element, Double3 field);

/// Whether a source is within a shell or a tube, which it may touch.
bool is_within(const ExtendedSource& source, const ExtendedSource& round);

/// Gauss's nodes on a panel, as charges that add up to its strength.
std::array<PointSource, 9> nodes_of_panel(const ExtendedSource& panel);

/// A point charge as a source without size.
ExtendedSource as_source(const PointSource& charge, ForceLaw law, double radius = 0);

}  // namespace efield
