// The extended sources in a picture on the CPU.
#pragma once

#include <stop_token>
#include <vector>

#include "kernels/field/cpu/box_sums.hpp"
#include "kernels/field/extended_pass.hpp"

namespace efield {

using ExtendedList = std::vector<std::uint32_t>;

ExtendedList all_of(const ExtendedPass& pass);

/// Adds those of `listed` that are far from the box to its nodes, and returns the others.
ExtendedList add_far_extended(const ExtendedPass& pass, const PixelUnits& units, const Box& box,
                              const ExtendedList& listed, NodeSums& nodes);

/// Adds them to a leaf's pixels, which are in kLeafSide rows from `column` on.
void add_near_extended(const ExtendedPass& pass, const PixelUnits& units, const Box& leaf,
                       const ExtendedList& listed, RowSums* rows, int column);

/// Adds every one at every pixel of the planes that `points` has filled.
void add_extended_directly(const ExtendedPass& pass, FieldPass points, const std::stop_token& stop);

}  // namespace efield
