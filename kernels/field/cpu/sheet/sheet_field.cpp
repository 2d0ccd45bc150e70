#include "kernels/field/cpu/sheet/sheet_field.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "kernels/field/cpu/box_sums.hpp"
#include "kernels/field/cpu/sheet/operators.hpp"
#include "platform/parallel.hpp"

namespace efield::sheet {
namespace {

int cells_in(int length, int side) { return (length + side - 1) / side; }

}  // namespace

float* SheetField::Level::moments_at(int x, int y) {
  return &moments[(2 * (y + 2) + (x + 2) % 2) * stride * kTerms + (x + 2) / 2];
}

void SheetField::lay_out_levels() {
  std::size_t count = 0;
  cell_count_ = 0;
  // Smaller cells cost more for each pixel, and less for each source.
  const bool is_dense = 12.0 * pass_.count > 1.0 * pass_.width * pass_.height;
  for (int side = is_dense && pass_.radius2 <= 8 * 8 ? 8 : 16;
       count == 0 || side < std::max(pass_.width, pass_.height); side *= 2) {
    Level& level = count++ < levels_.size() ? levels_[count - 1] : levels_.emplace_back();
    level.side = side, level.first_cell = cell_count_;
    level.parents_across = cells_in(pass_.width, 2 * side),
    level.parents_down = cells_in(pass_.height, 2 * side);
    // Whole blocks, with room to read them from up to two cells further on.
    level.stride = cells_in(level.parents_across + 2, kRowBlock) * kRowBlock + 8;
    level.moments.resize(2 * level.stride * kTerms * level.down());
    if (count > 1) level.series.resize(2 * levels_[count - 2].stride * kTerms * level.parents_down);
    cell_count_ += level.across() * level.down();
  }
  levels_.resize(count);
}

// The smallest cell that holds the source, or `cell_count_` if there is none.
int SheetField::cell_of(const GridSource& source) const {
  if (source.height2 != 0) return cell_count_;
  for (const Level& level : levels_) {
    const float per_side = 1 / static_cast<float>(level.side);
    const float x = (source.column + 0.5F) * per_side + 2, y = (source.row + 0.5F) * per_side + 2;
    if (x >= 0 && y >= 0 && x < static_cast<float>(level.across()) && y < static_cast<float>(level.down()))
      return level.cell(static_cast<int>(x) - 2, static_cast<int>(y) - 2);
  }
  return cell_count_;
}

std::span<const GridSource> SheetField::take_sources(const FieldPass& pass) {
  pass_ = pass;
  lay_out_levels();
  cells_.resize(pass.count), sorted_.resize(pass.count);
  parallel_for(cells_.size(), [&](std::size_t i) { cells_[i] = cell_of(pass.sources[i]); });
  // A counting sort, which leaves each cell's start where its count was.
  starts_.assign(cell_count_ + 1, 0);
  for (const int cell : cells_) ++starts_[cell];
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
  for (int i = pass.count - 1; i >= 0; --i) sorted_[--starts_[cells_[i]]] = pass.sources[i];
  pass_.sources = sorted_.data();
  return std::span(sorted_).subspan(starts_.back());
}

void SheetField::add_sources_to_moments(Level& level, int x, int y) const {
  constexpr int kSourcesPerSum = 128;  // longer sums would lose a float's digits
  const Box box{x * level.side, y * level.side, level.side};
  const float scale = 2 / static_cast<float>(level.side);
  const int first = starts_[level.cell(x, y)], end = starts_[level.cell(x, y) + 1];
  if (first == end) return;
  std::array<double, kTerms> totals{};
  for (int start = first; start < end; start += kSourcesPerSum) {
    constexpr int kPadded = 12;  // whole vectors
    std::array<std::array<float, kPadded>, kDegrees> sums{};
    const int count = std::min(end - start, kSourcesPerSum);
    // The polynomials are worked out first, since a vector that is loaded just after its parts are stored
    // waits.
    std::array<std::array<float, kPadded>, kSourcesPerSum> across, down;
    for (int n = 0; n < count; ++n) {
      const TileSource source = box.view(sorted_[start + n]);
      const auto in_x = chebyshev_at(scale * source.column), in_y = chebyshev_at(scale * source.row);
      for (int i = 0; i < kPadded; ++i) across[n][i] = i < kDegrees ? in_x[i] : 0;
      for (int j = 0; j < kDegrees; ++j) down[n][j] = source.strength * in_y[j];
    }
    for (int j = 0; j < kDegrees; ++j) {
      for (int n = 0; n < count; ++n) {
#pragma omp simd
        for (int i = 0; i < kPadded; ++i) sums[j][i] += down[n][j] * across[n][i];
      }
    }
    for (int term = 0; term < kTerms; ++term)
      totals[term] += sums[kTermDegrees[term].y][kTermDegrees[term].x];
  }
  float* const moments = level.moments_at(x, y);
  for (int term = 0; term < kTerms; ++term) moments[term * level.stride] += static_cast<float>(totals[term]);
}

void SheetField::gather_moments(std::size_t depth, int y) {
  Level& level = levels_[depth];
  std::fill_n(level.moments_at(-2, y), 2 * level.stride * kTerms, 0.0F);
  if (depth > 0 && y >= -1 && y <= levels_[depth - 1].parents_down) {
    Level& below = levels_[depth - 1];
    std::vector<float> whole(below.stride * kTerms);
    for (const int child : {0, 1, 2, 3}) {
      add_mapped(shift_maps().to_parent[child / 2][child % 2], 1,
                 below.moments_at(child % 2 - 2, 2 * y + child / 2), whole.data(), below.stride,
                 below.parents_across + 2);
    }
    for (int x = -1; x <= below.parents_across; ++x) {
      float* const moments = level.moments_at(x, y);
      for (int term = 0; term < kTerms; ++term)
        moments[term * level.stride] = whole[term * below.stride + x + 1];
    }
  }
  for (int x = -2; x < level.across() - 2; ++x) add_sources_to_moments(level, x, y);
}

// A cell takes the children of its parent's neighbours, except its own neighbours.
std::vector<float> SheetField::series_of(std::size_t depth, int y, int right) {
  Level& level = levels_[depth];
  const int lower = y % 2;
  std::vector<float> series(level.stride * kTerms);
  const auto add = [&](const RowMap& map, float scale, const float* in) {
    add_mapped(map, scale, in, series.data(), level.stride, level.parents_across);
  };
  const auto side = static_cast<float>(level.side);
  const float log_of_side = -2 * std::log(side);  // moves the line law's zero from a side to a pixel
  for (int down = -2 - lower; down <= 3 - lower; ++down) {
    for (int across = -2 - right; across <= 3 - right; ++across) {
      if (std::max(std::abs(across), std::abs(down)) < 2) continue;
      const float* const moments = level.moments_at(right + across, y + down);
      add(far_map(pass_.law, across, down), pass_.law == ForceLaw::line ? 1 : 1 / side, moments);
      for (int x = 0; x < level.parents_across && pass_.law == ForceLaw::line; ++x)
        series[x] += log_of_side * moments[x];
    }
  }
  if (depth + 1 < levels_.size())
    add(shift_maps().to_child[lower][right], 1, &levels_[depth + 1].series[y / 2 * level.stride * kTerms]);
  return series;
}

template <int kSide>
std::size_t SheetField::sum_pixel_row(int y, PixelSums* kept) {
  const Level& level = levels_[0];
  static const PixelMaps kMaps = make_pixel_maps(kSide);
  std::array<std::vector<float>, 2> far;
  for (const int right : {0, 1}) {
    std::vector<float> rows(level.stride * kMaps.to_rows.outputs());
    add_mapped(kMaps.to_rows, 1, series_of(0, y, right).data(), rows.data(), level.stride,
               level.parents_across);
    far[right].resize(level.stride * kMaps.to_pixels.outputs());
    add_mapped(kMaps.to_pixels, 1, rows.data(), far[right].data(), level.stride, level.parents_across);
  }
  std::size_t pairs = 0;
  std::vector<std::uint32_t> near;
  for (int left = 0; left < pass_.width; left += RowSums::kWidth) {
    std::array<RowSums, kSide> rows{};
    for (int column = 0; column < std::min(RowSums::kWidth, pass_.width - left); column += kSide) {
      const int x = (left + column) / kSide;
      SquareSums<kSide> pixels;
      const float* value = &far[x % 2][x / 2];
      for (auto& plane : pixels.planes) {
        for (float& pixel : plane) pixel = *value, value += level.stride;
      }
      near.clear();
      for (int row = y - 1; row <= y + 1; ++row) {
        for (int i = starts_[level.cell(x - 1, row)]; i < starts_[level.cell(x + 2, row)]; ++i)
          near.push_back(i);
      }
      add_near_sources(pass_, {x * kSide, y * kSide, kSide}, pixels, near, rows.data(), column);
      pairs += near.size() * kSide * kSide;
    }
    if (kept == nullptr) {
      store_rows(pass_, left, y * kSide, rows.data(), kSide);
    } else {
      std::ranges::copy(rows, kept->rows_at(left, y * kSide));
    }
  }
  return pairs;
}

double SheetField::sum(PixelSums* kept, const std::stop_token& stop) {
  for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
    parallel_for(levels_[depth].down(),
                 [&](std::size_t row) { gather_moments(depth, static_cast<int>(row) - 2); },
                 {.uneven = true});
  }
  for (std::size_t depth = levels_.size() - 1; depth > 0; --depth) {
    Level& level = levels_[depth];
    const Level& below = levels_[depth - 1];
    parallel_for(below.parents_down, [&](std::size_t y) {
      for (const int right : {0, 1}) {
        const std::vector<float> half = series_of(depth, static_cast<int>(y), right);
        for (int term = 0; term < kTerms; ++term) {
          for (int x = right; x < below.parents_across; x += 2)
            level.series[(y * kTerms + term) * below.stride + x] = half[term * level.stride + x / 2];
        }
      }
    });
  }
  std::atomic<std::size_t> pairs = 0;
  const auto sum_pixels =
      levels_[0].side == 8 ? &SheetField::sum_pixel_row<8> : &SheetField::sum_pixel_row<16>;
  const auto sum_row = [&](std::size_t y) {
    if (!stop.stop_requested()) pairs += (this->*sum_pixels)(static_cast<int>(y), kept);
  };
  parallel_for(cells_in(pass_.height, levels_[0].side), sum_row, {.uneven = true});
  return static_cast<double>(pairs.load());
}

}  // namespace efield::sheet
