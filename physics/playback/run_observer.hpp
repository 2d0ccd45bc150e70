#pragma once

#include <optional>
#include <stop_token>

#include "physics/dynamics/integrator.hpp"
#include "physics/measure/energy.hpp"
#include "physics/snapshot.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

/// Turns the states of a run into snapshots, and measures their energies. For a large scene that takes much
/// longer than a step on the GPU, so it is apart from the stepping, and may be on another thread.
class RunObserver {
 public:
  struct Instant {
    MotionState state;
    double time = 0;
    Extremes extremes;  ///< Of the run so far.
    std::optional<Crossing> crossing;
    std::optional<UnresolvedPair> unresolved_pair;
  };

  struct Observation {
    Snapshot snapshot;
    /// For a large scene, these are measured only occasionally.
    std::optional<Energies> start_energies, energies;
  };

  enum class EnergiesWanted { none, present, present_and_start };

  /// `from` has no GPU copy.
  RunObserver(SnapshotPtr from, Engine engine)
      : from_(std::move(from)), engine_(std::move(engine)), last_(*from_) {}

  /// Throws Stopped if a stop is requested while it measures.
  Observation observe(const Instant& instant, EnergiesWanted wanted, const std::stop_token& stop);

  /// The latest snapshot, or the one that the run began from.
  [[nodiscard]] const Snapshot& last() const { return last_; }

 private:
  std::optional<Energies> measure(const SolvedWorld& solved, const std::stop_token& stop);

  SnapshotPtr from_;
  Engine engine_;
  Snapshot last_;
  /// Outlives the window's use of it, so that this thread frees it. That takes 10 ms for a million charges.
  Snapshot before_last_;
  std::unique_ptr<ForceSolver> forces_;
  Stopwatch since_measuring_;
  double seconds_to_measure_ = 0;
};

}  // namespace efield
