#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "kernels/nbody/stepper.hpp"
#include "kernels/sources.hpp"

namespace efield {

/// Sums the field that point charges make at each other. Time steps, energies and `efield info` all take
/// their pair sums from one, so a new method of summing serves them all. One thread at a time may use it.
class ForceSolver {
 public:
  virtual ~ForceSolver() = default;

  /// Takes in the particles of a run. Call it before the next two.
  virtual void load(const ParticleSystem& system) = 0;
  virtual void move_pinned(std::size_t index, const Particle& particle) = 0;
  /// Writes the field at each of the moving particles, which are now these, in the system's precision. The
  /// terms for adaptive steps are written in double precision only. After a stop the sums are not to be used.
  virtual void sum_at_movers(std::span<const Particle> movers, std::span<PairSums> sums,
                             const std::stop_token& stop) = 0;

  /// V and E in double precision at `count` of the points from `first` on, each from all the other points.
  /// It needs no load().
  virtual std::vector<FieldSample> sum_at_charges(const Sources& charges, std::size_t first,
                                                  std::size_t count) = 0;
  /// How many pairs that sums in a moment, after which a caller should report its progress.
  [[nodiscard]] virtual std::size_t pairs_per_call() const = 0;
};

/// Fewer pairs than this are summed sooner than threads are woken.
inline constexpr std::size_t kPairsWorthThreads = 8192;

}  // namespace efield
