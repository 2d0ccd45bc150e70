#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "kernels/nbody/stepper.hpp"
#include "kernels/sources.hpp"

namespace efield {

/// Sums the field that point charges produce at each other. Time stepping, energies and `efield info` all get
/// their pair sums through this interface. Only one thread at a time may use an instance.
class ForceSolver {
 public:
  virtual ~ForceSolver() = default;

  /// Loads the particles of a run. Call it before move_pinned() or sum_at_movers().
  virtual void load(const ParticleSystem& system) = 0;
  virtual void move_pinned(std::size_t index, const Particle& particle) = 0;
  /// Updates the moving particles to `movers`, and writes the field at each to `sums` in the system's
  /// precision. The terms for adaptive steps are written in double precision only. After a stop request the
  /// sums are invalid.
  virtual void sum_at_movers(std::span<const Particle> movers, std::span<PairSums> sums,
                             const std::stop_token& stop) = 0;

  /// V and E at the `count` charges from index `first` on, each due to all the other charges. The direct sum
  /// is in double precision. It does not need load().
  virtual std::vector<FieldSample> sum_at_charges(const Sources& charges, std::size_t first,
                                                  std::size_t count) = 0;
  /// How many of `total` charges to ask one sum_at_charges() for, so that progress can be reported often.
  [[nodiscard]] virtual std::size_t charges_per_call(std::size_t total) const = 0;
};

/// Below this many pairs, waking the threads takes longer than the sum.
inline constexpr std::size_t kPairsWorthThreads = 8192;

}  // namespace efield
