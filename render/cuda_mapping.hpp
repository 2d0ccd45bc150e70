#pragma once

#include <functional>
#include <memory>

namespace efield {

/// A GL buffer's registration with CUDA. The buffer must outlive it and keep its storage meanwhile.
class CudaMapping {
 public:
  virtual ~CudaMapping() = default;

  /// Maps the buffer for as long as `write` runs, and passes it the device pointer, which may differ each
  /// time. Returns false, without calling it, if the buffer cannot be mapped.
  virtual bool write(void* cuda_stream, const std::function<void(float*)>& write) = 0;
};

/// Null where CUDA and the current GL context cannot share memory, as under WSL2 or on a hybrid laptop.
std::unique_ptr<CudaMapping> register_with_cuda(unsigned gl_buffer);

}  // namespace efield
