// The field kernels, as handles for the runtime's launch functions.
#pragma once

#include <span>

#include "kernels/sources.hpp"

namespace efield::cuda {

/// A per-pixel kernel, whose argument is a FieldPass. A block is kTileThreadsAcross threads wide, and
/// covers a tile in which each thread has `columns` by `rows` pixels.
struct FieldKernel {
  const void* function;
  int columns, rows;
};
inline constexpr int kTileThreadsAcross = 16;

/// In rising order of pixels per thread.
std::span<const FieldKernel> field_kernels();

struct PointsPass {
  const double *x, *y, *z, *strength;
  int count;
  double radius2;
  const Double3* points;
  FieldSample* samples;
};
inline constexpr int kPointsBlock = 128;

/// Takes a PointsPass, and one block of kPointsBlock threads for each point.
const void* points_kernel();

}  // namespace efield::cuda
