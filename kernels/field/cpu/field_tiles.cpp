#include "kernels/field/cpu/field_tiles.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/field/cpu/field_tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/cpu/lanes-inl.hpp"
#include "kernels/field/cpu/extended_boxes.hpp"
#include "platform/parallel.hpp"

HWY_BEFORE_NAMESPACE();
namespace efield::HWY_NAMESPACE {
namespace {

constexpr int kTileWidth = RowSums::kWidth;
constexpr int kTileHeight = kLeafSide;
constexpr float kHalfWidth = kTileWidth / 2.0F;
constexpr float kHalfHeight = kTileHeight / 2.0F;

using Floats = hn::CappedTag<float, kTileWidth / 2>;
using Vector = hn::Vec<Floats>;
using TileSums = std::array<RowSums, kTileHeight>;

/// Sources in coordinates relative to a tile, with the terms that are constant along one row of pixels.
struct StagedSources {
  std::array<float, kSourcesPerBlock> column, row, height2, strength;
  std::array<float, kSourcesPerBlock> down, rest2;
  int count = 0;

  void add(TileSource source) {
    column[count] = source.column;
    row[count] = source.row;
    height2[count] = source.height2;
    strength[count++] = source.strength;
  }

  void aim_at_row(float pixel_row) {
    for (int i = 0; i < count; ++i) {
      down[i] = pixel_row - row[i];
      rest2[i] = down[i] * down[i] + height2[i];
    }
  }
};

template <class Law, bool kNear>
HWY_INLINE void add_source(const StagedSources& staged, int i, Vector columns, Vector radius2, Vector& sum_v,
                           Vector& sum_x, Vector& sum_y) {
  const Floats d;
  const Vector across = hn::Sub(columns, hn::Set(d, staged.column[i]));
  const Vector r2 = hn::MulAdd(across, across, hn::Set(d, staged.rest2[i]));
  Vector potential;
  Vector field;
  if constexpr (kNear) {
    Law::anywhere(d, r2, radius2, hn::Set(d, staged.strength[i]), potential, field);
  } else {
    Law::outside(d, r2, hn::Set(d, staged.strength[i]), potential, field);
  }
  sum_v = hn::Add(sum_v, potential);
  sum_x = hn::MulAdd(field, across, sum_x);
  sum_y = hn::MulAdd(field, hn::Set(d, staged.down[i]), sum_y);
}

HWY_INLINE void accumulate(Vector value, float* into) {
  const Floats d;
  hn::Store(hn::Add(hn::Load(d, into), value), d, into);
}

// Two vectors of pixels at a time share each source's loads and hide the latency of the sums.
template <class Law, bool kNear>
void add_to_row(StagedSources& staged, int row, int columns, float radius2, RowSums& sums) {
  if (staged.count == 0) return;
  staged.aim_at_row(static_cast<float>(row) - kHalfHeight);
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  const Vector a2 = hn::Set(d, radius2);
  for (int left = 0; left < columns; left += 2 * lanes) {
    const int right = left + lanes;
    const Vector left_columns = hn::Iota(d, static_cast<float>(left) - kHalfWidth);
    const Vector right_columns = hn::Iota(d, static_cast<float>(right) - kHalfWidth);
    Vector v0 = hn::Zero(d), x0 = v0, y0 = v0, v1 = v0, x1 = v0, y1 = v0;
    for (int i = 0; i < staged.count; ++i) {
      add_source<Law, kNear>(staged, i, left_columns, a2, v0, x0, y0);
      add_source<Law, kNear>(staged, i, right_columns, a2, v1, x1, y1);
    }
    accumulate(v0, &sums.potential[left]);
    accumulate(x0, &sums.x[left]);
    accumulate(y0, &sums.y[left]);
    accumulate(v1, &sums.potential[right]);
    accumulate(x1, &sums.x[right]);
    accumulate(y1, &sums.y[right]);
  }
}

/// FieldPass::store() for a row of a tile. With few charges, this is most of the work.
void store_row(const FieldPass& pass, int left, int row, int columns, const RowSums& sums) {
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  const std::ptrdiff_t plane = static_cast<std::ptrdiff_t>(pass.width) * pass.height;
  float* out = pass.planes + static_cast<std::ptrdiff_t>(row) * pass.width + left;
  const Background& background = pass.background;
  const PixelField start = background.at(0, static_cast<float>(row));
  const auto store = [&](float* to, const float* sum, Vector base, float root, float sign) HWY_ATTR {
    const Vector scaled = hn::Mul(hn::Mul(hn::Load(d, sum), hn::Set(d, sign * root)), hn::Set(d, root));
    const Vector value = hn::Add(base, scaled);
    hn::StoreU(hn::Min(hn::Max(value, hn::Set(d, -FLT_MAX)), hn::Set(d, FLT_MAX)), d, to);
  };
  int i = 0;
  for (; i + lanes <= columns; i += lanes) {
    const Vector column = hn::Iota(d, static_cast<float>(left + i));
    const Vector slope = hn::MulAdd(hn::Set(d, background.potential_curvature), column,
                                    hn::Set(d, background.potential_per_column));
    store(out + i, &sums.potential[i], hn::MulAdd(slope, column, hn::Set(d, start.potential)),
          pass.units.potential_root, 1);
    store(out + plane + i, &sums.x[i],
          hn::MulAdd(hn::Set(d, background.field_per_pixel), column, hn::Set(d, start.x)),
          pass.units.field_root, 1);
    store(out + 2 * plane + i, &sums.y[i], hn::Set(d, start.y), pass.units.field_root, -1);
  }
  for (; i < columns; ++i) pass.store(left + i, row, {sums.potential[i], sums.x[i], sums.y[i]});
}

void store_tile(const FieldPass& pass, int left, int top, const RowSums* sums, int rows) {
  rows = std::min(rows, pass.height - top);
  const int columns = std::min(kTileWidth, pass.width - left);
  for (int row = 0; row < rows; ++row) {
    // The rows are too short for the hardware prefetcher to predict.
    constexpr int kRowsAhead = 4, kFloatsPerLine = 16;
    for (std::ptrdiff_t plane = 0; plane < 3 && row + kRowsAhead < rows; ++plane) {
      const float* ahead = pass.planes + (plane * pass.height + top + row + kRowsAhead) * pass.width + left;
      for (int column = 0; column < columns; column += kFloatsPerLine) hwy::Prefetch(ahead + column);
    }
    store_row(pass, left, top + row, columns, sums[row]);
  }
}

template <class Law>
void add_points(const FieldPass& pass, int left, int top, TileSums& sums) {
  const int columns = std::min(kTileWidth, pass.width - left);
  const int rows = std::min(kTileHeight, pass.height - top);
  StagedSources near;
  StagedSources far;
  for (int start = 0; start < pass.count; start += kSourcesPerBlock) {
    near.count = far.count = 0;
    for (int i = start; i < std::min(pass.count, start + kSourcesPerBlock); ++i) {
      const TileSource source = pass.sources[i].seen_from(static_cast<float>(left) + kHalfWidth,
                                                          static_cast<float>(top) + kHalfHeight);
      (touches_tile(source, kHalfWidth, kHalfHeight, pass.radius2) ? near : far).add(source);
    }
    for (int row = 0; row < rows; ++row) {
      add_to_row<Law, false>(far, row, columns, pass.radius2, sums[row]);
      add_to_row<Law, true>(near, row, columns, pass.radius2, sums[row]);
    }
  }
}

void add_subtotal(const TileSums& subtotal, TileSums& sums) {
  for (int row = 0; row < kTileHeight; ++row) {
    for (int i = 0; i < kTileWidth; ++i) {
      sums[row].potential[i] += subtotal[row].potential[i];
      sums[row].x[i] += subtotal[row].x[i];
      sums[row].y[i] += subtotal[row].y[i];
    }
  }
}

void sum_all_tiles(const FieldPass& pass, const ExtendedPass& extended, const std::stop_token& stop) {
  const auto add = pass.law == ForceLaw::line ? add_points<LineLawLanes> : add_points<PointLawLanes>;
  const ExtendedList listed = all_of(extended);
  const int across = (pass.width + kTileWidth - 1) / kTileWidth;
  const int tiles = across * ((pass.height + kTileHeight - 1) / kTileHeight);
  parallel_for(tiles, [&](std::size_t index) {
    if (stop.stop_requested()) return;
    const auto tile = static_cast<int>(index);
    const int left = tile % across * kTileWidth, top = tile / across * kTileHeight;
    TileSums sums{};
    add(pass.part(0, kSourcesPerPass), left, top, sums);
    for (int start = kSourcesPerPass; start < pass.count && !stop.stop_requested();
         start += kSourcesPerPass) {
      TileSums subtotal{};
      add(pass.part(start, kSourcesPerPass), left, top, subtotal);
      add_subtotal(subtotal, sums);
    }
    for (int column = 0; column < std::min(kTileWidth, pass.width - left); column += kLeafSide)
      add_near_extended(extended, pass.units, {left + column, top, kLeafSide}, listed, sums.data(), column);
    store_tile(pass, left, top, sums.data(), kTileHeight);
  });
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace
}  // namespace efield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace efield {

HWY_EXPORT(sum_all_tiles);
HWY_EXPORT(store_tile);
HWY_EXPORT(target_name);

void sum_directly(const FieldPass& pass, const ExtendedPass& extended, const std::stop_token& stop) {
  HWY_DYNAMIC_DISPATCH(sum_all_tiles)(pass, extended, stop);
}

void store_rows(const FieldPass& pass, int left, int top, const RowSums* sums, int rows) {
  HWY_DYNAMIC_DISPATCH(store_tile)(pass, left, top, sums, rows);
}

const char* vector_instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace efield
#endif
