#include "kernels/field/cpu/box_sums.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/cpu/box_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

template <int kSide>
using Weights = float[kNodesAcross][kSide];

/// Interpolates from the Chebyshev nodes to kSide × kSide points: along the rows, then down the columns.
template <int kSide>
HWY_INLINE void interpolate(const NodeSums& from, const Weights<kSide>& across, const Weights<kSide>& down,
                            SquareSums<kSide>& to) {
  const hn::CappedTag<float, kSide> d;
  for (std::size_t plane = 0; plane < from.planes.size(); ++plane) {
    for (std::size_t column = 0; column < kSide; column += hn::Lanes(d)) {
      alignas(64) std::array<std::array<float, kSide>, kNodesAcross> rows;
      for (int row = 0; row < kNodesAcross; ++row) {
        auto sum = hn::Zero(d);
        for (int node = 0; node < kNodesAcross; ++node) {
          sum = hn::MulAdd(hn::LoadU(d, &across[node][column]),
                           hn::Set(d, from.planes[plane][row * kNodesAcross + node]), sum);
        }
        hn::Store(sum, d, rows[row].data());
      }
      for (std::size_t row = 0; row < kSide; ++row) {
        auto sum = hn::Zero(d);
        for (int node = 0; node < kNodesAcross; ++node)
          sum = hn::MulAdd(hn::Load(d, rows[node].data()), hn::Set(d, down[node][row]), sum);
        hn::Store(sum, d, &to.planes[plane][row * kSide + column]);
      }
    }
  }
}

/// The coordinates of a square's points, relative to the centre of its box.
template <int kSide>
struct SquarePoints {
  alignas(64) std::array<float, std::size_t{kSide} * kSide> column, row;

  template <class Place>
  explicit SquarePoints(const Place& place) {
    for (std::size_t i = 0; i < column.size(); ++i) {
      column[i] = place(i % kSide);
      row[i] = place(i / kSide);
    }
  }
};

/// Adds one block of sources to `sums`. The coordinates in `points` are multiplied by `scale`.
template <class Law, bool kNear, int kSide>
void add_block(std::span<const TileSource> sources, const SquarePoints<kSide>& points, float scale,
               float radius2, SquareSums<kSide>& sums) {
  const hn::CappedTag<float, 16> d;
  using Vector = hn::Vec<decltype(d)>;
  // Two vectors of points whose indices differ by this much have the same column coordinates.
  const std::size_t apart = std::max<std::size_t>(hn::Lanes(d), kSide);
  const Vector a2 = hn::Set(d, radius2);
  const auto place = [&](const auto& places, std::size_t i)
                         HWY_ATTR { return hn::Mul(hn::Load(d, &places[i]), hn::Set(d, scale)); };
  const auto keep = [&](Vector value, int plane, std::size_t i) HWY_ATTR {
    hn::Store(hn::Add(hn::Load(d, &sums.planes[plane][i]), value), d, &sums.planes[plane][i]);
  };
  for (std::size_t first = 0; first < points.row.size(); first += 2 * apart) {
    for (std::size_t i = first; i < first + apart; i += hn::Lanes(d)) {
      const Vector columns = place(points.column, i), rows0 = place(points.row, i),
                   rows1 = place(points.row, i + apart);
      Vector v0 = hn::Zero(d), x0 = v0, y0 = v0, v1 = v0, x1 = v0, y1 = v0;
      for (const TileSource& source : sources) {
        const Vector across = hn::Sub(columns, hn::Set(d, source.column));
        const Vector rest2 = hn::MulAdd(across, across, hn::Set(d, source.height2));
        const auto add = [&](Vector rows, Vector& v, Vector& x, Vector& y) HWY_ATTR {
          const Vector down = hn::Sub(rows, hn::Set(d, source.row));
          const Vector r2 = hn::MulAdd(down, down, rest2);
          Vector potential, field;
          if constexpr (kNear) {
            Law::anywhere(d, r2, a2, hn::Set(d, source.strength), potential, field);
          } else {
            Law::outside(d, r2, hn::Set(d, source.strength), potential, field);
          }
          v = hn::Add(v, potential);
          x = hn::MulAdd(field, across, x);
          y = hn::MulAdd(field, down, y);
        };
        add(rows0, v0, x0, y0);
        add(rows1, v1, x1, y1);
      }
      keep(v0, 0, i), keep(x0, 1, i), keep(y0, 2, i);
      keep(v1, 0, i + apart), keep(x1, 1, i + apart), keep(y1, 2, i + apart);
    }
  }
}

template <class Law, bool kNear, int kSide>
void add_sources(const FieldPass& pass, const Box& box, SourceList list, const SquarePoints<kSide>& points,
                 float scale, SquareSums<kSide>& sums) {
  // Long lists are summed recursively, kTerms terms at each level, to limit rounding error.
  constexpr std::size_t kTerms = Law::Scalar::kTermsPerSum;
  std::size_t each = kTerms * kTerms;
  while (each * kTerms < list.size()) each *= kTerms;
  for (std::size_t start = 0; list.size() > each && start < list.size(); start += each) {
    SquareSums<kSide> part{};
    add_sources<Law, kNear>(pass, box, list.subspan(start, std::min(each, list.size() - start)), points,
                            scale, part);
    for (std::size_t plane = 0; plane < part.planes.size(); ++plane)
      std::ranges::transform(sums.planes[plane], part.planes[plane], sums.planes[plane].begin(), std::plus());
  }
  if (list.size() > each) return;
  const float half = 0.5F * static_cast<float>(box.side);
  std::array<TileSource, kTerms> clear, touching;
  for (std::size_t start = 0; start < list.size(); start += kTerms) {
    std::size_t clear_count = 0, touching_count = 0;
    for (std::size_t i = start; i < std::min(list.size(), start + kTerms); ++i) {
      const TileSource source = box.view(pass.sources[list[i]]);
      const bool touches = kNear && touches_tile(source, half, half, pass.radius2);
      (touches ? touching[touching_count++] : clear[clear_count++]) = source;
    }
    if (clear_count > 0)
      add_block<Law, false>({clear.data(), clear_count}, points, scale, pass.radius2, sums);
    if (touching_count > 0)
      add_block<Law, true>({touching.data(), touching_count}, points, scale, pass.radius2, sums);
  }
}

template <bool kNear, int kSide>
void add_by_law(const FieldPass& pass, const Box& box, SourceList list, const SquarePoints<kSide>& points,
                float scale, SquareSums<kSide>& sums) {
  if (list.empty()) return;
  (pass.law == ForceLaw::line
       ? add_sources<LineLawLanes, kNear, kSide>
       : add_sources<PointLawLanes, kNear, kSide>)(pass, box, list, points, scale, sums);
}

void child_nodes(const NodeSums& parent, int right, int lower, NodeSums& child) {
  const Interpolation& table = chebyshev_interpolation();
  interpolate<kNodesAcross>(parent, table.to_child[right], table.to_child[lower], child);
}

void far_sums(const FieldPass& pass, const Box& box, SourceList far, NodeSums& nodes) {
  static const SquarePoints<kNodesAcross> kNodes(
      [](std::size_t i) { return chebyshev_interpolation().nodes[i]; });
  add_by_law<false>(pass, box, far, kNodes, static_cast<float>(box.side), nodes);
}

template <int kSide>
void finish_pixels(const FieldPass& pass, const Box& leaf, SquareSums<kSide>& pixels, SourceList near,
                   RowSums* rows, int column) {
  static const SquarePoints<kSide> kPixels(
      [](std::size_t i) { return static_cast<float>(i) - 0.5F * (kSide - 1); });
  add_by_law<true>(pass, leaf, near, kPixels, 1, pixels);
  const hn::CappedTag<float, kSide> d;
  for (std::size_t row = 0; row < kSide; ++row) {
    for (std::size_t i = 0; i < kSide; i += hn::Lanes(d)) {
      hn::Store(hn::Load(d, &pixels.planes[0][row * kSide + i]), d, &rows[row].potential[column + i]);
      hn::Store(hn::Load(d, &pixels.planes[1][row * kSide + i]), d, &rows[row].x[column + i]);
      hn::Store(hn::Load(d, &pixels.planes[2][row * kSide + i]), d, &rows[row].y[column + i]);
    }
  }
}

void leaf_pixels(const FieldPass& pass, const Box& leaf, const NodeSums& nodes, SourceList near,
                 RowSums* rows, int column) {
  const Interpolation& table = chebyshev_interpolation();
  SquareSums<kLeafSide> pixels;
  interpolate<kLeafSide>(nodes, table.to_pixel, table.to_pixel, pixels);
  finish_pixels(pass, leaf, pixels, near, rows, column);
}

void cell_of_8(const FieldPass& pass, const Box& cell, SquareSums<8>& pixels, SourceList near, RowSums* rows,
               int column) {
  finish_pixels(pass, cell, pixels, near, rows, column);
}

void cell_of_16(const FieldPass& pass, const Box& cell, SquareSums<16>& pixels, SourceList near,
                RowSums* rows, int column) {
  finish_pixels(pass, cell, pixels, near, rows, column);
}

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(child_nodes);
HWY_EXPORT(far_sums);
HWY_EXPORT(leaf_pixels);
HWY_EXPORT(cell_of_8);
HWY_EXPORT(cell_of_16);

void interpolate_child(const NodeSums& parent, int right, int lower, NodeSums& child) {
  HWY_DYNAMIC_DISPATCH(child_nodes)(parent, right, lower, child);
}

void add_far_sources(const FieldPass& pass, const Box& box, SourceList far, NodeSums& nodes) {
  HWY_DYNAMIC_DISPATCH(far_sums)(pass, box, far, nodes);
}

void finish_leaf(const FieldPass& pass, const Box& leaf, const NodeSums& nodes, SourceList near,
                 RowSums* rows, int column) {
  HWY_DYNAMIC_DISPATCH(leaf_pixels)(pass, leaf, nodes, near, rows, column);
}

void add_near_sources(const FieldPass& pass, const Box& cell, SquareSums<8>& pixels, SourceList near,
                      RowSums* rows, int column) {
  HWY_DYNAMIC_DISPATCH(cell_of_8)(pass, cell, pixels, near, rows, column);
}

void add_near_sources(const FieldPass& pass, const Box& cell, SquareSums<16>& pixels, SourceList near,
                      RowSums* rows, int column) {
  HWY_DYNAMIC_DISPATCH(cell_of_16)(pass, cell, pixels, near, rows, column);
}

}  // namespace efield
#endif
