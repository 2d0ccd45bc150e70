#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace efield::sheet {

/// A sparse linear map from the coefficients of one cell to those of another. It is applied to a whole row of
/// cells at once, one cell in each vector lane.
class RowMap {
 public:
  /// Outputs are worked out in groups of this many, which share their loads.
  static constexpr int kGroup = 4;
  struct Term {
    int input;
    std::array<float, kGroup> weights;
  };

  RowMap() = default;
  /// `weight(input, output)` is an entry of the matrix. An input is left out of a group if none of its
  /// weights there `matters(weight, output)`. `outputs` must be whole groups.
  template <class Weight, class Matters>
  RowMap(int inputs, int outputs, const Weight& weight, const Matters& matters) : groups_(outputs / kGroup) {
    for (int first = 0; first < outputs; first += kGroup) {
      for (int input = 0; input < inputs; ++input) {
        Term term{input, {}};
        bool wanted = false;
        for (int i = 0; i < kGroup; ++i) {
          term.weights[i] = static_cast<float>(weight(input, first + i));
          wanted = wanted || matters(term.weights[i], first + i);
        }
        if (wanted) groups_[first / kGroup].push_back(term);
      }
    }
  }

  template <class Weight>
  RowMap(int inputs, int outputs, const Weight& weight)
      : RowMap(inputs, outputs, weight,
               [](float value, int /*output*/) { return std::abs(value) > 1e-12F; }) {}

  [[nodiscard]] const std::vector<std::vector<Term>>& groups() const { return groups_; }
  [[nodiscard]] std::size_t outputs() const { return kGroup * groups_.size(); }

 private:
  std::vector<std::vector<Term>> groups_;
};

/// Rows are worked on in blocks of this many cells.
inline constexpr int kRowBlock = 32;

/// Adds `scale` times the map of `in` to `out`, for `cells` cells, rounded up to whole blocks. In both, a
/// coefficient's values for all cells are together, and `stride` apart from the next coefficient's.
void add_mapped(const RowMap& map, float scale, const float* in, float* out, std::size_t stride, int cells);

}  // namespace efield::sheet
