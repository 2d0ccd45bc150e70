#pragma once

#include <memory>
#include <vector>

#include "kernels/field/field_evaluator.hpp"
#include "render/gl/cuda_mapping.hpp"
#include "render/gl/gl_object.hpp"

namespace efield {

/// How the field got to OpenGL.
enum class FieldRoute { cpu, cuda_interop, cuda_through_host, background };

struct FieldCost {
  KernelReport kernel;
  FieldRoute route = FieldRoute::cpu;
};

/// The pixel buffer object that the field kernel writes into, whichever back end it runs on.
class PixelBuffer {
 public:
  /// Leaves the three planes in the buffer, and the buffer bound for unpacking.
  FieldCost fill(FieldEvaluator& evaluator, const Sources& sources, const PixelGrid& grid);
  /// What to pass to OpenGL as the pixels: null for the bound buffer or, in the page, plain memory.
  [[nodiscard]] const float* planes() const { return in_memory_.empty() ? nullptr : in_memory_.data(); }

 private:
  void reserve(std::size_t bytes);

  GlBuffer buffer_;
  std::vector<float> in_memory_;
  [[maybe_unused]] std::size_t capacity_ = 0;
  std::unique_ptr<CudaMapping> mapping_;
  [[maybe_unused]] bool interop_refused_ = false;
};

}  // namespace efield
