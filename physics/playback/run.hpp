#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "physics/dynamics/integrator.hpp"
#include "physics/playback/recording.hpp"
#include "physics/playback/run_observer.hpp"
#include "platform/worker.hpp"

namespace efield {

/// One uninterrupted stretch of playback from a snapshot. It stops at gates and lets the user hold charges.
/// Calls are synchronous; Simulation makes them on a worker thread.
class Run {
 public:
  struct Request {
    double until = 0;
    double budget = 0;  ///< Seconds of computing, after which advance() returns a partial result.
    /// Charges that the user holds, at their latest positions. Every request of a run must name the same
    /// ones.
    std::vector<Charge> held;
    std::vector<Gate> gates;
    bool measure_energy = false;
    bool measure_start = false;  ///< Also measure the energy at the start of the run.
    /// Lets the snapshot's world lag behind its charges on the GPU, so that no frame waits for the host's
    /// copy.
    bool may_lag = false;
  };

  struct Outcome : RunObserver::Observation {
    bool on_time = true;
    bool stopped_by_gate = false;
    KernelReport cost_per_step;
    /// Set if the budget ran out within the first step, to its share that is done. There is then no snapshot.
    std::optional<double> unfinished_step;
  };

  Run(const SnapshotPtr& from, Engine engine);

  /// Advances towards `request.until`. If that is the present time, it brings a world that lags up to date,
  /// or else only measures the cost of a step. After a stop request, the run must be discarded.
  Outcome advance(const Request& request, const std::stop_token& stop);

 private:
  [[nodiscard]] KernelReport time_trial_steps(const std::stop_token& stop) const;
  Outcome advance_on_device(const Request& request, const std::stop_token& stop);
  void begin_host_copy(const Request& request, const std::stop_token& stop);
  RunObserver::Observation observe(RunObserver::Instant instant, RunObserver::EnergiesWanted wanted,
                                   const std::stop_token& stop);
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

  Engine engine_;
  std::optional<Integrator> integrator_;
  double origin_ = 0;          ///< The time at which the integrator began.
  Landings earlier_landings_;  ///< Those from before that time.
  MotionState now_;
  double time_ = 0;
  Extremes extremes_;
  std::optional<Crossing> crossing_;
  bool at_gate_ = false;
  RunObserver observer_;  ///< It belongs to `copier_` while `host_copy_` is valid.

  std::optional<Snapshot> lagging_;  ///< The latest host copy, while the GPU is ahead of it.
  std::future<RunObserver::Observation> host_copy_;
  Stopwatch since_copy_began_;
  double seconds_to_copy_ = 0;
  Worker copier_{Worker::Priority::background};  ///< Last, as its task uses the members above.
};

}  // namespace efield
