#pragma once

#include <memory>

#include "kernels/field/field_evaluator.hpp"

namespace efield {

std::unique_ptr<FieldEvaluator> make_cpu_field_evaluator(SumMethod method);

}  // namespace efield
