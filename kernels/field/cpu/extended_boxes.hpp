// Adds the field of extended sources to a pixel grid, on the CPU.
#pragma once

#include <vector>

#include "kernels/field/cpu/box_sums.hpp"
#include "kernels/field/extended_pass.hpp"

namespace efield {

using ExtendedList = std::vector<std::uint32_t>;

ExtendedList all_of(const ExtendedPass& pass);

/// Adds the listed sources that are far from the box to its nodes. Returns the remaining, near sources.
ExtendedList add_far_extended(const ExtendedPass& pass, const PixelUnits& units, const Box& box,
                              const ExtendedList& listed, NodeSums& nodes);

/// Adds the listed sources to a leaf's pixels, which occupy kLeafSide `rows` starting at `column`.
void add_near_extended(const ExtendedPass& pass, const PixelUnits& units, const Box& leaf,
                       const ExtendedList& listed, RowSums* rows, int column);

}  // namespace efield
