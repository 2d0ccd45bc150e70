#pragma once

#include <memory>

#include "kernels/stepper.hpp"

namespace efield::cuda {

/// The largest block that serves every scene.
int largest_nbody_block();

std::unique_ptr<Stepper> make_stepper(BodySystem system, int block);

}  // namespace efield::cuda
