// The operators of the sheet method. Within a square cell, with x and y from −1 to 1, the potential is a
// series of products Tᵢ(x) Tⱼ(y) of Chebyshev polynomials, and a moment is the sum of such a product over the
// sources.
#pragma once

#include <array>

#include "kernels/field/cpu/sheet/row_map.hpp"
#include "kernels/force_law.hpp"

namespace efield::sheet {

inline constexpr int kDegrees = 10;
inline constexpr int kTerms = 80;

struct Degrees {
  int x, y;
};

/// The terms that are kept, in rising order of their total degree, so that neighbours matter about as much.
inline constexpr std::array<Degrees, kTerms> kTermDegrees = [] {
  std::array<Degrees, kTerms> terms{};
  for (int count = 0, total = 0; count < kTerms; ++total) {
    for (int y = 0; y <= total && count < kTerms; ++y) {
      if (y < kDegrees && total - y < kDegrees) terms[count++] = {total - y, y};
    }
  }
  return terms;
}();

template <class Real>
std::array<Real, kDegrees> chebyshev_at(Real x) {
  std::array<Real, kDegrees> values{1, x};
  for (int i = 2; i < kDegrees; ++i) values[i] = 2 * x * values[i - 1] - values[i - 2];
  return values;
}

/// Between the levels of the tree. Children are indexed [lower][right].
struct ShiftMaps {
  std::array<std::array<RowMap, 2>, 2> to_parent, to_child;
};
const ShiftMaps& shift_maps();

/// By these two in turn, a series becomes V, Ex and Ey at a cell's pixels, in the order of SquareSums.
struct PixelMaps {
  RowMap to_rows, to_pixels;
};
PixelMaps make_pixel_maps(int side);

/// From a cell's moments to the series of a cell that lies this many sides to its left and above it. The
/// larger of the two must be 2 or 3 in size. The unit of length is the side.
const RowMap& far_map(ForceLaw law, int across, int down);

}  // namespace efield::sheet
