// Takes the place of this folder in a build without nvcc.
#include "kernels/cuda/cuda_backend.hpp"
#include "platform/errors.hpp"

namespace efield {

std::shared_ptr<const Backend> make_cuda_backend() {
  throw BackendError(
      "this build has no CUDA back end; with an NVIDIA GPU, install the CUDA Toolkit (12 or later) "
      "and build again");
}

}  // namespace efield
