#pragma once

#include <stop_token>

#include "kernels/field/extended_pass.hpp"
#include "kernels/field/pixel_maths.hpp"

namespace efield {

/// Evaluates every pixel by the fast method, on all cores. Returns the number of pairs evaluated.
double sum_by_tree(FieldPass pass, const ExtendedPass& extended, const std::stop_token& stop);

}  // namespace efield
