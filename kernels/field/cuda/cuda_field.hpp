#pragma once

#include <memory>

#include "kernels/field/field_evaluator.hpp"

namespace efield::cuda {

std::unique_ptr<FieldEvaluator> make_field_evaluator(const Tuning& tuning);

}  // namespace efield::cuda
