#pragma once

#include <memory>

#include "kernels/nbody/stepper.hpp"

namespace efield {

/// A stepper of fixed steps in single precision, by either method. Each advance() works for about `seconds`,
/// and may return in mid-step, to go on at the next call. If that is infinite, all threads share the work.
/// Neither changes the bits, and with all pairs they are those of make_cpu_stepper().
std::unique_ptr<Stepper> make_sliced_stepper(ParticleSystem system, SumMethod method, double seconds);

}  // namespace efield
