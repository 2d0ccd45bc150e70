#pragma once

#include <memory>

#include "kernels/backend.hpp"
#include "platform/errors.hpp"

namespace efield {

/// There is an NVIDIA GPU and a build for it, but its driver or its model rules CUDA out.
class UnusableGpu : public BackendError {
 public:
  using BackendError::BackendError;
};

/// Throws BackendError or UnusableGpu, with a reason that a student can act on, where CUDA cannot run.
std::shared_ptr<const Backend> make_cuda_backend();

}  // namespace efield
