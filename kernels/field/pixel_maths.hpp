// The field problem in pixel units, as both per-pixel kernels solve it.
#pragma once

#include <cfloat>

#include "kernels/maths.hpp"

namespace efield {

/// Sources are summed in blocks of this size, because a single float accumulator loses accuracy in long sums.
inline constexpr int kSourcesPerBlock = 256;
/// After this many sources the subtotal is added to the output, which makes a third level of summation.
inline constexpr int kSourcesPerPass = kSourcesPerBlock * kSourcesPerBlock;

/// A source's place relative to a tile's centre, in pixels: `column` to the right, `row` downwards.
struct alignas(16) TileSource {
  float column, row, height2, strength;
};

/// A source's place relative to pixel (0, 0). Each coordinate is the sum of two floats, because one float
/// is off by 1e-4 px at 1080p.
struct alignas(8) GridSource {
  float column, column_low, row, row_low, height2, strength;

  [[nodiscard]] EFIELD_SHARED TileSource seen_from(float tile_column, float tile_row) const {
    return {(column - tile_column) + column_low, (row - tile_row) + row_low, height2, strength};
  }
};

/// The squared distance from a source to the nearest point of the tile.
EFIELD_SHARED float gap2(TileSource source, float half_width, float half_height) {
  // x + |x| is twice the larger of x and zero, and costs the CPU no branch and no call.
  const float across = std::fabs(source.column) - half_width;
  const float down = std::fabs(source.row) - half_height;
  const float x = across + std::fabs(across), y = down + std::fabs(down);
  return 0.25F * (x * x + y * y) + source.height2;
}

/// Whether the source's ball may reach a pixel of the tile. If not, the cheaper Law::outside() is exact.
EFIELD_SHARED bool touches_tile(TileSource source, float half_width, float half_height, float radius2) {
  return gap2(source, half_width + 1, half_height + 1) <= radius2;
}

/// V, Ex and Ey at a pixel.
struct PixelField {
  float potential = 0, x = 0, y = 0;
};

/// The sources too far or too large for float arithmetic, in SI. Over the grid their field is linear.
struct Background {
  PixelField at_origin;
  float potential_per_column = 0, potential_per_row = 0, potential_curvature = 0;
  float field_per_pixel = 0;

  [[nodiscard]] EFIELD_SHARED PixelField at(float column, float row) const {
    return {at_origin.potential + potential_per_column * column + potential_per_row * row +
                potential_curvature * (column * column + row * row),
            at_origin.x + field_per_pixel * column, at_origin.y - field_per_pixel * row};
  }
};

/// Converts sums from pixel units to SI. It holds the square roots of the scale factors and applies each
/// twice, as the factors themselves may not fit in a float.
struct PixelUnits {
  float potential_root = 0, field_root = 0;

  /// The sum's y points down the rows; the result's points up.
  [[nodiscard]] EFIELD_SHARED PixelField add_to(PixelField base, PixelField sum) const {
    return {clamp_magnitude(base.potential + sum.potential * potential_root * potential_root, FLT_MAX),
            clamp_magnitude(base.x + sum.x * field_root * field_root, FLT_MAX),
            clamp_magnitude(base.y - sum.y * field_root * field_root, FLT_MAX)};
  }
};

/// One pass of a kernel: adds `count` sources to the planes, or to the background if it is the first.
struct FieldPass {
  const GridSource* sources;
  int count;
  bool first;
  ForceLaw law;
  float radius2;
  Background background;
  PixelUnits units;
  int width, height;
  float* planes;
  float common_height2 = -1;  ///< Negative unless all sources lie in one plane parallel to the grid.

  /// The sub-pass over at most `most` sources, starting at index `start`.
  [[nodiscard]] FieldPass part(int start, int most) const {
    FieldPass pass = *this;
    pass.sources += start;
    pass.count = count - start < most ? count - start : most;
    pass.first = first && start == 0;
    return pass;
  }

  EFIELD_SHARED void store(int column, int row, PixelField sum) const {
    const long long plane = static_cast<long long>(width) * height;
    float* out = planes + static_cast<long long>(row) * width + column;
    const PixelField base = first ? background.at(static_cast<float>(column), static_cast<float>(row))
                                  : PixelField{out[0], out[plane], out[2 * plane]};
    const PixelField total = units.add_to(base, sum);
    out[0] = total.potential;
    out[plane] = total.x;
    out[2 * plane] = total.y;
  }
};

}  // namespace efield
