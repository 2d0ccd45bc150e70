// The fast method for very many sources in the plane of the picture. It groups the sources as well as the
// pixels, in a full quadtree, so that only the sums between neighbouring cells grow with their number.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "kernels/field/cpu/field_tiles.hpp"

namespace efield::sheet {

/// Keeps its memory from one picture to the next.
class SheetField {
 public:
  static constexpr int kLargestRadius = 16;  ///< In pixels.

  /// Takes the sources in the picture's plane that are not far outside it, and returns the others, which are
  /// valid until the next call.
  std::span<const GridSource> take_sources(const FieldPass& pass);

  /// Sums the sources that were taken, and stores the result or, if that is given, writes it to `kept`.
  /// Returns the number of pairs that were summed one by one.
  double sum(PixelSums* kept, const std::stop_token& stop);

 private:
  /// The cells of one size. They cover the picture and one more parent on each side. The cells of a row are
  /// stored in two halves, the left children and the right ones, so that each RowMap applies to one of them.
  struct Level {
    int side = 0, parents_across = 0, parents_down = 0;
    int first_cell = 0;  ///< Among those of all levels.
    std::size_t stride = 0;
    std::vector<float> moments;
    std::vector<float> series;  ///< For the rows in the picture, whole, with the stride of the level below.

    [[nodiscard]] int across() const { return 2 * parents_across + 4; }
    [[nodiscard]] int down() const { return 2 * parents_down + 4; }
    /// Cells count from −2, and that at (0, 0) is the picture's top left.
    [[nodiscard]] int cell(int x, int y) const { return first_cell + (y + 2) * across() + x + 2; }
    [[nodiscard]] float* moments_at(int x, int y);
  };

  void lay_out_levels();
  [[nodiscard]] int cell_of(const GridSource& source) const;
  void gather_moments(std::size_t depth, int y);
  void add_sources_to_moments(Level& level, int x, int y) const;
  /// The series of the left or the right children in a row.
  std::vector<float> series_of(std::size_t depth, int y, int right);
  template <int kSide>
  std::size_t sum_pixel_row(int y, PixelSums* kept);

  FieldPass pass_{};
  std::vector<Level> levels_;
  int cell_count_ = 0;
  std::vector<int> cells_, starts_;
  std::vector<GridSource> sorted_;
};

}  // namespace efield::sheet
