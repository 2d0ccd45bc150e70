#include "render/gl/pixel_buffer.hpp"

#include <stdexcept>

#include "platform/scope_exit.hpp"

namespace efield {

void PixelBuffer::reserve(std::size_t bytes) {
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_.name());
  if (bytes <= capacity_) return;
  mapping_.reset();
  glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_DRAW);
  capacity_ = bytes;
}

FieldCost PixelBuffer::fill(FieldEvaluator& evaluator, const Sources& sources, const PixelGrid& grid) {
  const std::size_t bytes = grid.pixels() * FieldPlanes::kCount * sizeof(float);
  void* stream = evaluator.cuda_stream();
  if (stream == nullptr) mapping_.reset();
  reserve(bytes);

  FieldCost cost;
  if (stream != nullptr && !interop_refused_) {
    if (!mapping_) mapping_ = register_with_cuda(buffer_.name(), MappedAccess::read_write);
    const auto write = [&](float* planes) {
      cost.kernel = evaluator.evaluate(sources, grid, {planes, true});
    };
    if (mapping_ && mapping_->write(stream, write)) return {cost.kernel, FieldRoute::cuda_interop};
    mapping_.reset();
    interop_refused_ = true;
  }

  void* planes = glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes),
                                  GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  if (planes == nullptr)
    throw std::runtime_error("the graphics driver has no memory for a picture of this size");
  const ScopeExit unmap([] { glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER); });
  return {evaluator.evaluate(sources, grid, {static_cast<float*>(planes)}),
          stream == nullptr ? FieldRoute::cpu : FieldRoute::cuda_through_host};
}

}  // namespace efield
