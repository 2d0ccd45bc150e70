#pragma once

#include <memory>

#include "kernels/backend.hpp"

namespace efield {

std::shared_ptr<const Backend> make_cpu_backend();

}  // namespace efield
