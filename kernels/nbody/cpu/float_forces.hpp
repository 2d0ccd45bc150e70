#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "kernels/nbody/cpu/pair_forces.hpp"
#include "kernels/nbody/stepper.hpp"

namespace efield {

/// A system's particles in single precision, and the field that they make at each other.
class FloatForces {
 public:
  explicit FloatForces(const ParticleSystem& system)
      : columns_{.count = system.particles.size(), .radius2 = system.units.radius2, .law = system.law},
        units_(system.units) {
    for (auto* column : {&columns_.x, &columns_.y, &columns_.z, &columns_.strength})
      column->resize(padded_size(columns_.count));
    for (std::size_t i = 0; i < system.particles.size(); ++i) place(i, system.particles[i]);
  }

  void place(std::size_t i, const Particle& particle) {
    const PackedSource source = units_.pack(particle);
    columns_.x[i] = source.x;
    columns_.y[i] = source.y;
    columns_.z[i] = source.z;
    columns_.strength[i] = source.strength;
  }

  /// Fills in the field at kColumnPadding particles from `first` on, as far as `sums` goes.
  void sum_group(std::size_t first, std::span<PairSums> sums) const {
    std::array<Double3, kColumnPadding> fields;
    sum_fields(columns_, first, fields.data());
    for (std::size_t i = first; i < std::min(sums.size(), first + kColumnPadding); ++i)
      sums[i].field = units_.field * fields[i - first];
  }

 private:
  FloatColumns columns_;
  FloatUnits units_;
};

}  // namespace efield
