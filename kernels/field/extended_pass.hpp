#pragma once

#include <span>

#include "kernels/field/field_evaluator.hpp"

namespace efield {

/// The extended sources to add to a pixel grid. They are in SI and double precision, because their closed
/// forms, and the field of a conductor, are small differences of large terms. The kernels take panels and
/// distant strips in single precision.
struct ExtendedPass {
  const ExtendedSources* on_host = nullptr;
  const ExtendedSource* sources = nullptr;
  int count = 0;
  double wire_radius = 0;
  double largest_strength = 0;
  HalfSpace metal;
  PixelGrid grid;

  ExtendedPass(const Sources& all, const PixelGrid& pixels)
      : on_host(all.extended.get()),
        sources(all.extended_list().data()),
        count(static_cast<int>(all.extended_list().size())),
        wire_radius(all.radius),
        largest_strength(all.extended ? all.extended->largest_strength() : 0),
        metal(all.extended ? all.extended->metal() : HalfSpace{}),
        grid(pixels) {
    grid.anchor = project_for_law(all.law, grid.anchor);
  }

  /// The centre of a square of pixels.
  [[nodiscard]] EFIELD_SHARED Double3 centre_of(int left, int top, int side) const {
    const double half = 0.5 * (side - 1);
    return grid.anchor + grid.pixel_size * Double3{grid.left + left + half, grid.top - top - half, 0};
  }

  /// Overwrites a pixel with the potential of the metal and no field, if it is behind a conducting plane.
  EFIELD_SHARED void mask_metal(int column, int row, float* planes) const {
    if (!metal.contains(centre_of(column, row, 1))) return;
    const long long plane = static_cast<long long>(grid.width) * grid.height;
    float* out = planes + static_cast<long long>(row) * grid.width + column;
    out[0] = static_cast<float>(metal.potential), out[plane] = 0, out[2 * plane] = 0;
  }
};

}  // namespace efield
