#pragma once

#include <memory>

#include "kernels/nbody/stepper.hpp"

namespace efield {

std::unique_ptr<Stepper> make_cpu_stepper(ParticleSystem system);

}  // namespace efield
