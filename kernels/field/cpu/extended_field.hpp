// The sums over extended sources, in double precision and on the calling thread.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels/field/cpu/exact_field.hpp"

namespace efield {

/// Adds the field of all extended sources, and the applied field, at `point` to `sum`. Behind a conducting
/// plane, it replaces the sum.
void add_extended(const ExtendedSources& sources, double wire_radius, Double3 point, Wanted wanted,
                  ExactField& sum);

/// Adds `weight` times the potential of strip i at `point` to potentials[i]. `potentials` must be padded like
/// the columns of `strips`.
void add_strip_potentials(const StripColumns& strips, Double3 point, double weight, double* potentials);

/// Up to kMost points in a plane, enough for one leaf of the quadtree, with V, Ex and Ey at each.
struct PointBatch {
  static constexpr std::size_t kMost = 256;
  using Column = std::array<double, kMost>;

  Double3 origin;
  std::size_t count = 0;    ///< A multiple of 16.
  alignas(64) Column x, y;  ///< Offsets from `origin`, in metres.
  alignas(64) std::array<Column, 3> sums;
};

/// Sets `batch.sums` to the total field of the listed sources.
void sum_at_batch(const ExtendedSources& sources, std::span<const std::uint32_t> listed, double wire_radius,
                  PointBatch& batch);

}  // namespace efield
