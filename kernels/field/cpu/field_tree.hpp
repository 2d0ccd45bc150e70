#pragma once

#include <stop_token>

#include "kernels/field/extended_pass.hpp"
#include "kernels/field/pixel_maths.hpp"

namespace efield {

/// The fast method at every pixel, on all cores. Returns how many pairs it worked out.
double sum_by_tree(FieldPass pass, const ExtendedPass& extended, const std::stop_token& stop);

}  // namespace efield
