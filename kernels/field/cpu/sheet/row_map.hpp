#pragma once

#include <cstddef>
#include <vector>

namespace efield::sheet {

/// A sparse linear map from the coefficients of one cell to those of another. It is applied to a whole row of
/// cells at once, one cell in each vector lane.
struct RowMap {
  struct Term {
    int input;
    float weight;
  };
  std::vector<std::vector<Term>> outputs;
};

/// Rows are worked on in blocks of this many cells.
inline constexpr int kRowBlock = 32;

/// Adds `scale` times the map of `in` to `out`, for `cells` cells, rounded up to whole blocks. In both, a
/// coefficient's values for all cells are together, and `stride` apart from the next coefficient's.
void add_mapped(const RowMap& map, float scale, const float* in, float* out, std::size_t stride, int cells);

}  // namespace efield::sheet
