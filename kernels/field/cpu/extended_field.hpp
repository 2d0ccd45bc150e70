// The sums over extended sources, in double precision and on the calling thread.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kernels/field/cpu/exact_field.hpp"

namespace efield {

/// Adds all of them, and the uniform field.
void add_extended(const ExtendedSources& sources, double thickness, Double3 point, Wanted wanted,
                  ExactField& sum);

/// Adds to each of `potentials`, which is padded like the columns, `weight` times that strip's at the point.
void add_strip_potentials(const StripColumns& strips, Double3 point, double weight, double* potentials);

/// Up to a leaf's worth of points in a plane, and their V, Ex and Ey.
struct PointBatch {
  static constexpr std::size_t kMost = 256;
  using Column = std::array<double, kMost>;

  Double3 origin;
  std::size_t count = 0;    ///< A multiple of 8.
  alignas(64) Column x, y;  ///< From the origin.
  alignas(64) std::array<Column, 3> sums;
};

/// Sets the batch's sums to those over the listed sources.
void sum_at_batch(std::span<const ExtendedSource> sources, std::span<const std::uint32_t> listed,
                  double thickness, PointBatch& batch);

}  // namespace efield
