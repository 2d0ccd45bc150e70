// The inner loops of the CPU stepper.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/nbody/stepper.hpp"

namespace efield {

/// Columns are padded with inert particles to a multiple of this, so that no loop needs a remainder.
inline constexpr std::size_t kColumnPadding = 32;

inline std::size_t padded_size(std::size_t count) {
  return (count + kColumnPadding - 1) / kColumnPadding * kColumnPadding;
}

struct DoubleColumns {
  std::vector<double> x, y, z, strength, charge_to_mass, flyby_term;
  std::size_t count, movers;
  double radius2;
  ForceLaw law;

  /// Allocates the columns. Call place() for each particle to fill them.
  explicit DoubleColumns(const ParticleSystem& system)
      : count(system.particles.size()),
        movers(system.movers),
        radius2(system.radius * system.radius),
        law(system.law) {
    for (auto* column : {&x, &y, &z, &strength, &charge_to_mass, &flyby_term})
      column->resize(padded_size(count));
  }

  void place(std::size_t i, const Particle& particle) {
    x[i] = particle.position.x;
    y[i] = particle.position.y;
    z[i] = project_for_law(law, particle.position).z;
    strength[i] = particle.strength;
    charge_to_mass[i] = particle.charge_to_mass;
    flyby_term[i] = particle.flyby_term;
  }
};

/// The field and step-size sums at one moving particle.
PairSums sum_pairs(const DoubleColumns& particles, std::size_t target);

struct FloatColumns {
  std::vector<float> x, y, z, strength;
  std::size_t count = 0;
  float radius2 = 0;
  ForceLaw law = ForceLaw::point;
};

/// Writes the field at the kColumnPadding particles from `first` on, in FloatUnits, to `fields`.
void sum_fields(const FloatColumns& particles, std::size_t first, Double3* fields);

}  // namespace efield
