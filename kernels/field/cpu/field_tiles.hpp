#pragma once

#include <array>
#include <stop_token>
#include <vector>

#include "kernels/field/extended_pass.hpp"
#include "kernels/field/pixel_maths.hpp"

namespace efield {

/// The direct sum at every pixel, on all cores and with the widest vectors that the processor has.
void sum_directly(const FieldPass& pass, const ExtendedPass& extended, const std::stop_token& stop);

/// V, Ex and Ey in pixel units, along one row of a tile.
struct RowSums {
  static constexpr int kWidth = 64;
  alignas(64) std::array<float, kWidth> potential, x, y;
};

/// The sums for a whole grid, in square tiles.
class PixelSums {
 public:
  PixelSums(int width, int height)
      : height_(tiles_in(height) * RowSums::kWidth), rows_(tiles_in(width) * height_) {}

  /// The rows from `top` down, of the tile whose left edge is at `left`.
  [[nodiscard]] RowSums* rows_at(int left, int top) { return &rows_[left / RowSums::kWidth * height_ + top]; }

 private:
  static std::size_t tiles_in(int length) { return (length + RowSums::kWidth - 1) / RowSums::kWidth; }

  std::size_t height_;
  std::vector<RowSums> rows_;
};

/// Applies FieldPass::store() to `rows` rows that start at pixel (left, top), clipped to the grid.
/// The planes may be a buffer that is mapped write-only, so the sums must be complete and the pass the first.
void store_rows(const FieldPass& pass, int left, int top, const RowSums* sums, int rows);

/// The name of the instruction set in use, such as "AVX2".
const char* vector_instruction_set();

}  // namespace efield
