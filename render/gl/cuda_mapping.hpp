#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "figure/draw/display_list.hpp"

namespace efield {

/// A GL buffer's registration with CUDA. The buffer must outlive it and keep its storage meanwhile.
class CudaMapping {
 public:
  virtual ~CudaMapping() = default;

  /// Maps the buffer for as long as `write` runs, and passes it the device pointer, which may differ each
  /// time. Returns false, without calling it, if the buffer cannot be mapped.
  virtual bool write(void* cuda_stream, const std::function<void(float*)>& write) = 0;
};

/// Whether kernels may read what they have written to a mapped buffer.
enum class MappedAccess { write_only, read_write };

/// Null where CUDA and the current GL context cannot share memory, as under WSL2 or on a hybrid laptop.
std::unique_ptr<CudaMapping> register_with_cuda(unsigned gl_buffer, MappedAccess access);

/// A vertex buffer that CUDA fills with markers.
class MarkerBuffer {
 public:
  virtual ~MarkerBuffer() = default;

  /// Writes the markers into the buffer and binds it as the array buffer. Returns how many to draw, or
  /// nullopt if the buffer cannot be mapped.
  virtual std::optional<std::size_t> fill(const DeviceMarkers& markers) = 0;
};

/// Null where CUDA and the current GL context cannot share memory.
std::unique_ptr<MarkerBuffer> make_marker_buffer();

}  // namespace efield
