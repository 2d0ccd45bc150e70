// WebGL cannot map a buffer, and going through one would only add a copy.
#include "render/gl/pixel_buffer.hpp"

namespace efield {

FieldCost PixelBuffer::fill(FieldEvaluator& evaluator, const Sources& sources, const PixelGrid& grid) {
  in_memory_.resize(grid.pixels() * FieldPlanes::kCount);
  return {evaluator.evaluate(sources, grid, {in_memory_.data()})};
}

}  // namespace efield
