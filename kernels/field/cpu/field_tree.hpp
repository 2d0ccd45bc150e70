#pragma once

#include <stop_token>

#include "kernels/field/cpu/field_tiles.hpp"

namespace efield {

/// Evaluates every pixel by the fast method, on all cores, and adds `others` if they are given. Returns the
/// number of pairs evaluated.
double sum_by_tree(FieldPass pass, const ExtendedPass& extended, PixelSums* others,
                   const std::stop_token& stop);

}  // namespace efield
