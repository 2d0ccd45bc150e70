// The vector loops of the fast method on the CPU.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels/field/cpu/field_tiles.hpp"
#include "kernels/field/fast_method.hpp"

namespace efield {

/// V, Ex and Ey in pixel units, at a square of points, row by row.
template <int kSide>
struct SquareSums {
  alignas(64) std::array<std::array<float, std::size_t{kSide} * kSide>, FieldPlanes::kCount> planes;
};
using NodeSums = SquareSums<kNodesAcross>;

/// A square of pixels in the quadtree.
struct Box {
  int left, top, side;

  [[nodiscard]] TileSource view(const GridSource& source) const {
    const float half = 0.5F * static_cast<float>(side - 1);
    return source.seen_from(static_cast<float>(left) + half, static_cast<float>(top) + half);
  }
};

/// Indices into a pass's sources.
using SourceList = std::span<const std::uint32_t>;

/// Interpolates the parent's field to the nodes of one child. `right` and `lower`, each 0 or 1, select it.
void interpolate_child(const NodeSums& parent, int right, int lower, NodeSums& child);

/// Adds the field of the `far` sources at the box's nodes. No source's ball may overlap the box.
void add_far_sources(const FieldPass& pass, const Box& box, SourceList far, NodeSums& nodes);

/// Interpolates `nodes` to a leaf's pixels and adds the `near` sources exactly. Writes the result into
/// kLeafSide `rows`, starting at `column`.
void finish_leaf(const FieldPass& pass, const Box& leaf, const NodeSums& nodes, SourceList near,
                 RowSums* rows, int column);

/// The same for a cell whose far field is already in `pixels`.
void add_near_sources(const FieldPass& pass, const Box& cell, SquareSums<8>& pixels, SourceList near,
                      RowSums* rows, int column);
void add_near_sources(const FieldPass& pass, const Box& cell, SquareSums<16>& pixels, SourceList near,
                      RowSums* rows, int column);

}  // namespace efield
