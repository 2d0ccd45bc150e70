#pragma once

#include <memory>

#include "kernels/nbody/force_solver.hpp"

namespace efield {

std::unique_ptr<Stepper> make_cpu_stepper(ParticleSystem system, std::unique_ptr<ForceSolver> forces);

}  // namespace efield
