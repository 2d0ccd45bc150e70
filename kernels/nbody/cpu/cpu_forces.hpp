#pragma once

#include <memory>

#include "kernels/nbody/force_solver.hpp"

namespace efield {

/// Sums all pairs.
std::unique_ptr<ForceSolver> make_cpu_force_solver();

}  // namespace efield
