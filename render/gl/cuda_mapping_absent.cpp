// Takes the place of cuda_mapping.cpp in a build without nvcc.
#include "render/gl/cuda_mapping.hpp"

namespace efield {

std::unique_ptr<CudaMapping> register_with_cuda(unsigned /*gl_buffer*/, MappedAccess /*access*/) {
  return nullptr;
}
std::unique_ptr<MarkerBuffer> make_marker_buffer() { return nullptr; }

}  // namespace efield
