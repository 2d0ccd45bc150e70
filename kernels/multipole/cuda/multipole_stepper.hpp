#pragma once

#include <memory>

#include "kernels/nbody/stepper.hpp"

namespace efield::multipole {

/// Keeps the particles on the device, and takes fixed steps by the multipole method.
std::unique_ptr<Stepper> make_cuda_stepper(ParticleSystem system);

}  // namespace efield::multipole
