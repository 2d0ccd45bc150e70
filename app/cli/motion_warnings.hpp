// What the commands that move charges say of a run's limits.
#pragma once

#include <optional>

#include "physics/dynamics/integrator.hpp"
#include "physics/measure/energy.hpp"

namespace efield {

/// Commands sum the energy only for this many charges, since that takes N² time.
inline constexpr std::size_t kMostChargesWithEnergy = 2500;

/// Prints warnings on a run of `time` seconds: at once for what may make the user stop it, and else at its
/// end.
class MotionWarnings {
 public:
  /// Warns of the limits that the run starts beyond.
  MotionWarnings(SolvedWorld start, double time);

  /// Looks at the integrator's latest checkpoint.
  void observe(const Integrator& integrator);
  /// Takes the energies at some time in the run.
  void observe(const Energies& energies);
  void finish(const Integrator& integrator, const SolvedWorld& end);

 private:
  void warn_if_slow(const World& world, double steps);
  void warn_if_unresolved(const World& world, const std::optional<UnresolvedPair>& pair);
  void warn_if_energy_is_lost(const SolvedWorld& end);

  SolvedWorld start_;
  double time_;
  bool said_slow_ = false, said_unresolved_ = false;
  double lowest_energy_ = HUGE_VAL, highest_energy_ = -HUGE_VAL;
};

/// For a run that cannot be observed: only the warnings on its start.
inline void warn_before_run(const SolvedWorld& start, double time) {
  const MotionWarnings warnings(start, time);
}

}  // namespace efield
