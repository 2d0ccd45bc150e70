#pragma once

#include <memory>
#include <span>

#include "kernels/nbody/stepper.hpp"

namespace efield {

/// The single-precision field that a system's particles make at its movers. The sum is divided into groups of
/// movers, which threads can share or one thread can take in slices.
class GroupedForces {
 public:
  virtual ~GroupedForces() = default;

  virtual void place(std::size_t index, const Particle& particle) = 0;
  /// Begins a sum at the present places, and returns its number of groups.
  virtual std::size_t begin() = 0;
  /// Fills in the fields of one group. `sums` has an entry for each mover.
  virtual void sum_group(std::size_t group, std::span<PairSums> sums) = 0;
};

/// Uses the multipole method if `method` is `fast`, and otherwise sums all pairs.
std::unique_ptr<GroupedForces> make_grouped_forces(const ParticleSystem& system, SumMethod method);

}  // namespace efield
