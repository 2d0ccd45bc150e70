#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "physics/dynamics/integrator.hpp"
#include "physics/dynamics/recording.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

/// One uninterrupted stretch of playback from a snapshot. It stops at gates and lets the user hold charges.
/// Calls are synchronous; Simulation makes them on a worker thread.
class Run {
 public:
  struct Request {
    double until = 0;
    double budget = 0;  ///< Seconds of computing, after which advance() returns a partial result.
    /// Charges that the user holds, at their latest positions. Every order of a run must name the same ones.
    std::vector<Charge> held;
    std::vector<Gate> gates;
    bool measure_energy = false;
    bool measure_start = false;  ///< Also measure the energy at the start of the run.
  };

  struct Outcome {
    Snapshot snapshot;
    bool on_time = true;
    bool stopped_by_gate = false;
    /// For a large scene, these are measured only occasionally.
    std::optional<Energies> start_energies, energies;
    KernelReport cost_per_step;
    /// Set if the budget ran out within the first step, to its share that is done. There is then no snapshot.
    std::optional<double> unfinished_step;
  };

  Run(const SnapshotPtr& from, Engine engine);

  /// Advances towards `order.until`. If that is the present time, it only measures the cost of a step. After
  /// a stop request, the run must be discarded.
  Outcome advance(const Request& request, const std::stop_token& stop);

 private:
  [[nodiscard]] KernelReport time_trial_steps(const std::stop_token& stop) const;
  std::optional<Energies> measure(const SolvedWorld& solved, const std::stop_token& stop);
  Integrator& integrator(const Request& request);
  [[nodiscard]] bool advance_freely(const Request& request, const std::stop_token& stop);
  [[nodiscard]] bool advance_watching_gates(const Request& request, const std::stop_token& stop);
  [[nodiscard]] MotionState state_at(double time);
  [[nodiscard]] bool stop_at_first_gate(const std::vector<Gate>& gates, const MotionState& later,
                                        double interval, const std::stop_token& stop);
  [[nodiscard]] MotionState trial_run(double delay, const std::stop_token& stop) const;
  void stop_at_crossing(const CrossingEstimate& estimate, double interval, const std::stop_token& stop);
  void stop_at_landing(const Gate& gate, const Landing& landing, const std::stop_token& stop);
  void stop_at(const Crossing& crossing, MotionState state, double time);

  SnapshotPtr from_;
  Engine engine_;
  std::optional<Integrator> integrator_;
  double origin_ = 0;          ///< The time at which the integrator began.
  Landings earlier_landings_;  ///< Those from before that time.
  MotionState now_;
  Snapshot last_;  ///< The snapshot of the previous outcome.
  double time_ = 0;
  Extremes extremes_;
  std::optional<Crossing> crossing_;
  std::optional<UnresolvedPair> unresolved_pair_;
  bool at_gate_ = false;
  std::unique_ptr<ForceSolver> forces_;
  Stopwatch since_measuring_;
  double seconds_to_measure_ = 0;
};

}  // namespace efield
