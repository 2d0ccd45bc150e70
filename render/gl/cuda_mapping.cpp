#include "render/gl/cuda_mapping.hpp"

#include "render/gl/gl_object.hpp"
// GLEW must come before the gl.h that this includes.
#include <cuda_gl_interop.h>

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/cuda/marker_writer.hpp"

namespace efield {
namespace {

/// Clears the error of a call that was allowed to fail, which CUB would else report as its own.
template <class Result>
Result with_error_cleared(Result result) {
  cudaGetLastError();
  return result;
}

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
    if (cudaGraphicsMapResources(1, &resource, stream) != cudaSuccess) return with_error_cleared(false);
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

class CudaMarkerBuffer final : public MarkerBuffer {
 public:
  std::optional<std::size_t> fill(const DeviceMarkers& markers) override {
    // Leave room to spare: rounding may put a few more markers within the margin on the device than on the
    // host.
    const std::size_t count = markers.count + 16;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    if (count > capacity_) {
      mapping_.reset();
      capacity_ = std::bit_ceil(count);
      glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity_ * sizeof(PackedMarker)), nullptr,
                   GL_STREAM_DRAW);
      mapping_ = register_with_cuda(buffer_.name(), MappedAccess::write_only);
    }
    const auto write = [&](float* memory) {
      writer_.write(*markers.charges, markers.rule, {reinterpret_cast<PackedMarker*>(memory), count});
    };
    return mapping_ && mapping_->write(writer_.stream().get(), write) ? std::optional(count) : std::nullopt;
  }

 private:
  GlBuffer buffer_;
  std::size_t capacity_ = 0;
  cuda::MarkerWriter writer_;
  std::unique_ptr<CudaMapping> mapping_;
};

}  // namespace

std::unique_ptr<MarkerBuffer> make_marker_buffer() {
  return gl_runs_on_cuda_device() ? std::make_unique<CudaMarkerBuffer>() : with_error_cleared(nullptr);
}

std::unique_ptr<CudaMapping> register_with_cuda(unsigned gl_buffer, MappedAccess access) {
  const unsigned flags = access == MappedAccess::write_only ? cudaGraphicsRegisterFlagsWriteDiscard
                                                            : cudaGraphicsRegisterFlagsNone;
  cudaGraphicsResource_t resource = nullptr;
  if (!gl_runs_on_cuda_device() || cudaGraphicsGLRegisterBuffer(&resource, gl_buffer, flags) != cudaSuccess) {
    return with_error_cleared(nullptr);
  }
  return std::make_unique<Registration>(resource);
}

}  // namespace efield
