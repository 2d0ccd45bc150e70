// The inner loops of the CPU stepper.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/leapfrog.hpp"

namespace efield {

/// Columns are padded with inert bodies to a multiple of this, so that no loop needs a remainder.
inline constexpr std::size_t kColumnPadding = 32;

inline std::size_t padded_size(std::size_t count) {
  return (count + kColumnPadding - 1) / kColumnPadding * kColumnPadding;
}

struct DoubleColumns {
  std::vector<double> x, y, z, strength, response, flyby_term;
  std::size_t count = 0;
  std::size_t movers = 0;
  double radius2 = 0;
  ForceLaw law = ForceLaw::point;
};

/// The field and step-size sums at one moving body.
PairSums sum_pairs(const DoubleColumns& bodies, std::size_t target);

struct FloatColumns {
  std::vector<float> x, y, z, strength;
  std::size_t count = 0;
  float radius2 = 0;
  ForceLaw law = ForceLaw::point;
};

/// Writes the field at the kColumnPadding bodies from `first` on, in FloatUnits, to `fields`.
void sum_fields(const FloatColumns& bodies, std::size_t first, Double3* fields);

}  // namespace efield
