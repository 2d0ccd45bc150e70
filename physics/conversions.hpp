// Conversions between the scene's types and the kernels' types.
#pragma once

#include "kernels/field/field_evaluator.hpp"
#include "scene/viewport.hpp"

namespace efield {

inline glm::dvec2 in_plane(const PointSource& source) { return {source.position.x, source.position.y}; }
inline float sign_of(const Charge& charge) { return charge.q > 0 ? 1.0F : (charge.q < 0 ? -1.0F : 0.0F); }

inline AppliedFields applied_fields(const Uniform& uniform) {
  return {plain({uniform.field, 0}), {0, 0, uniform.bz}, {0, -uniform.gravity, 0}};
}

/// The centres of the viewport's pixels or, with a stride, of blocks of stride × stride pixels.
inline PixelGrid pixel_grid(const Viewport& viewport, int stride = 1) {
  return {plain(viewport.view.centre),
          viewport.pixel_size() * stride,
          0.5 - 0.5 * viewport.width / stride,
          0.5 * viewport.height / stride - 0.5,
          (viewport.width + stride - 1) / stride,
          (viewport.height + stride - 1) / stride};
}

}  // namespace efield
