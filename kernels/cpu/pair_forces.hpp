// The inner loops of the CPU stepper.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/stepper.hpp"

namespace efield {

/// Columns are padded with inert bodies to a multiple of this, so that no loop needs a remainder.
inline constexpr std::size_t kColumnPadding = 32;

inline std::size_t padded_size(std::size_t count) {
  return (count + kColumnPadding - 1) / kColumnPadding * kColumnPadding;
}

struct DoubleColumns {
  std::vector<double> x, y, z, strength, response, flyby_term;
  std::size_t count, movers;
  double radius2;
  ForceLaw law;

  /// With room for its bodies, which are yet to be placed.
  explicit DoubleColumns(const BodySystem& system)
      : count(system.bodies.size()),
        movers(system.movers),
        radius2(system.radius * system.radius),
        law(system.law) {
    for (auto* column : {&x, &y, &z, &strength, &response, &flyby_term}) column->resize(padded_size(count));
  }

  void place(std::size_t i, const Body& body) {
    x[i] = body.position.x;
    y[i] = body.position.y;
    z[i] = felt(law, body.position).z;
    strength[i] = body.strength;
    response[i] = body.response;
    flyby_term[i] = body.flyby_term;
  }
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
