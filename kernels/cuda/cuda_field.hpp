#pragma once

#include <memory>

#include "kernels/cuda/field_kernel.hpp"
#include "kernels/field_evaluator.hpp"

namespace efield::cuda {

/// Throws BackendError if no kernel has that many pixels per thread.
const FieldKernel& field_kernel_for(int pixels_per_thread);

std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning);

}  // namespace efield::cuda
