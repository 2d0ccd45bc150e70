#pragma once

#include <memory>

#include "kernels/nbody/stepper.hpp"

namespace efield::cuda {

/// The largest block that serves every scene.
int largest_nbody_block();

std::unique_ptr<Stepper> make_stepper(ParticleSystem system, int block);

}  // namespace efield::cuda
