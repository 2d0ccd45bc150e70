#pragma once

#include <memory>

#include "kernels/nbody/stepper.hpp"

namespace efield {

/// A stepper for a thread that must not be held for a whole step. Each advance() works for about `seconds`,
/// and may return in mid-step, to go on at the next call. It takes fixed steps in single precision, and
/// gives the same bits as make_cpu_stepper().
std::unique_ptr<Stepper> make_sliced_stepper(ParticleSystem system, double seconds);

}  // namespace efield
