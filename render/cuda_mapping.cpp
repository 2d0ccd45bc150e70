#include "render/cuda_mapping.hpp"

#include "render/gl_object.hpp"
// GLEW must come before the gl.h that this includes.
#include <cuda_gl_interop.h>

#include <algorithm>
#include <array>

#include "kernels/cuda/runtime.hpp"

namespace efield {
namespace {

bool gl_runs_on_cuda_device() {
  std::array<int, 16> devices{};
  unsigned count = 0;
  int current = 0;
  return cudaGetDevice(&current) == cudaSuccess &&
         cudaGLGetDevices(&count, devices.data(), devices.size(), cudaGLDeviceListAll) == cudaSuccess &&
         std::count(devices.begin(), devices.begin() + count, current) > 0;
}

class Registration final : public CudaMapping {
 public:
  explicit Registration(cudaGraphicsResource_t resource) : resource_(resource) {}

  bool write(void* cuda_stream, const std::function<void(float*)>& write) override {
    auto* stream = static_cast<cudaStream_t>(cuda_stream);
    cudaGraphicsResource_t resource = resource_.get();
    if (cudaGraphicsMapResources(1, &resource, stream) != cudaSuccess) return false;
    try {
      void* pointer = nullptr;
      std::size_t bytes = 0;
      cuda::check(cudaGraphicsResourceGetMappedPointer(&pointer, &bytes, resource),
                  "cudaGraphicsResourceGetMappedPointer");
      write(static_cast<float*>(pointer));
    } catch (...) {
      cudaGraphicsUnmapResources(1, &resource, stream);
      throw;
    }
    cuda::check(cudaGraphicsUnmapResources(1, &resource, stream), "cudaGraphicsUnmapResources");
    return true;
  }

 private:
  std::unique_ptr<cudaGraphicsResource, cuda::Release<cudaGraphicsUnregisterResource>> resource_;
};

}  // namespace

std::unique_ptr<CudaMapping> register_with_cuda(unsigned gl_buffer) {
  cudaGraphicsResource_t resource = nullptr;
  if (!gl_runs_on_cuda_device() ||
      cudaGraphicsGLRegisterBuffer(&resource, gl_buffer, cudaGraphicsRegisterFlagsWriteDiscard) !=
          cudaSuccess) {
    return nullptr;
  }
  return std::make_unique<Registration>(resource);
}

}  // namespace efield
