#pragma once

#include <memory>

#include "kernels/nbody/force_solver.hpp"

namespace efield::cuda {

/// Sums all pairs, with the N-body kernel in blocks of this size.
std::unique_ptr<ForceSolver> make_force_solver(int block);

}  // namespace efield::cuda
