#include "kernels/field/cpu/extended_boxes.hpp"

#include <numeric>

#include "kernels/field/cpu/extended_field.hpp"

namespace efield {
namespace {

/// Sums the listed sources at kSide × kSide points, and calls `add` with each point's index and its sum in
/// pixel units. `place(i)` is the offset of row or column i from the box's centre, in pixels.
template <int kSide, class Place, class Add>
void sum_square(const ExtendedPass& pass, const PixelUnits& units, const Box& box, const ExtendedList& listed,
                const Place& place, const Add& add) {
  if (listed.empty() || units.potential_root == 0 || units.field_root == 0) return;
  PointBatch batch;
  batch.origin = pass.centre_of(box.left, box.top, box.side);
  batch.count = std::size_t{kSide} * kSide;
  for (std::size_t i = 0; i < batch.count; ++i) {
    batch.x[i] = pass.grid.pixel_size * place(i % kSide);
    batch.y[i] = -pass.grid.pixel_size * place(i / kSide);
  }
  sum_at_batch(*pass.on_host, listed, pass.wire_radius, batch);
  const double per_volt = 1.0 / units.potential_root / units.potential_root;
  const double per_field = 1.0 / units.field_root / units.field_root;
  for (std::size_t i = 0; i < batch.count; ++i) {
    add(i, PixelField{static_cast<float>(per_volt * batch.sums[0][i]),
                      static_cast<float>(per_field * batch.sums[1][i]),
                      static_cast<float>(-per_field * batch.sums[2][i])});
  }
}

}  // namespace

ExtendedList all_of(const ExtendedPass& pass) {
  ExtendedList list(pass.count);
  std::iota(list.begin(), list.end(), 0);
  return list;
}

ExtendedList add_far_extended(const ExtendedPass& pass, const PixelUnits& units, const Box& box,
                              const ExtendedList& listed, NodeSums& nodes) {
  const Double3 centre = pass.centre_of(box.left, box.top, box.side);
  ExtendedList near, far;
  for (const std::uint32_t index : listed)
    (is_far_from(pass.sources[index], centre, box.side * pass.grid.pixel_size, pass.wire_radius) ? far : near)
        .push_back(index);
  const auto& shares = chebyshev_interpolation().nodes;
  sum_square<kNodesAcross>(
      pass, units, box, far, [&](std::size_t i) { return double{shares[i]} * box.side; },
      [&](std::size_t i, PixelField sum) {
        nodes.planes[0][i] += sum.potential, nodes.planes[1][i] += sum.x, nodes.planes[2][i] += sum.y;
      });
  return near;
}

void add_near_extended(const ExtendedPass& pass, const PixelUnits& units, const Box& leaf,
                       const ExtendedList& listed, RowSums* rows, int column) {
  sum_square<kLeafSide>(
      pass, units, leaf, listed, [](std::size_t i) { return static_cast<double>(i) - 0.5 * (kLeafSide - 1); },
      [&](std::size_t i, PixelField sum) {
        RowSums& row = rows[i / kLeafSide];
        const std::size_t at = column + i % kLeafSide;
        row.potential[at] += sum.potential, row.x[at] += sum.x, row.y[at] += sum.y;
      });
}

}  // namespace efield
