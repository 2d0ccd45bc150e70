#pragma once

#include "kernels/pixel_maths.hpp"

namespace efield {

/// Runs a pass over every pixel, on all cores and with the widest vectors that the processor has.
void run_field_pass(const FieldPass& pass);

/// The name of the instruction set in use, such as "AVX2".
const char* vector_instruction_set();

}  // namespace efield
