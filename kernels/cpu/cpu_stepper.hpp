#pragma once

#include <memory>

#include "kernels/stepper.hpp"

namespace efield {

std::unique_ptr<Stepper> make_cpu_stepper(BodySystem system);

}  // namespace efield
