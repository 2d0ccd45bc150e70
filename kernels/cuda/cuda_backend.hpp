#pragma once

#include <memory>

#include "kernels/backend.hpp"

namespace efield {

/// Throws BackendError, with a reason that a student can act on, where CUDA cannot run.
std::shared_ptr<const Backend> make_cuda_backend();

}  // namespace efield
