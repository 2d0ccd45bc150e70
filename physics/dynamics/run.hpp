#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "physics/dynamics/integrator.hpp"
#include "physics/dynamics/recording.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

/// One unbroken stretch of motion from a snapshot, as the window plays it: with gates, and with charges held
/// by the user. Synchronous; Simulation calls it on a worker thread.
class Run {
 public:
  struct Order {
    double until = 0;
    double budget = 0;         ///< Seconds of computing, after which the run hands in what it has.
    std::vector<Charge> held;  ///< The same charges in every order of a run, at their latest places.
    std::vector<Gate> gates;
    bool measure_energy = false;
    bool measure_start = false;  ///< The energy at the start of the run too.
  };

  struct Outcome {
    Snapshot snapshot;
    bool on_time = true;
    bool stopped_by_gate = false;
    std::optional<Energies> start_energies,
        energies;  ///< Those of a large scene are measured only now and then.
    KernelReport cost_per_step;
  };

  Run(const SnapshotPtr& from, Engine engine);

  /// After a stop, the run must be discarded. An order for no time at all only measures the cost of a step.
  Outcome advance(const Order& order, const std::stop_token& stop);

 private:
  [[nodiscard]] KernelReport time_trial_steps(const std::stop_token& stop) const;
  std::optional<Energies> measure(const SolvedWorld& solved, const std::stop_token& stop);
  void begin(World world, double time);
  Integrator& integrator(const Order& order);
  [[nodiscard]] bool advance_freely(const Order& order, const std::stop_token& stop);
  [[nodiscard]] bool advance_watching_gates(const Order& order, const std::stop_token& stop);
  void land_on_gate(const Passage& passage, double interval, const std::stop_token& stop);

  SnapshotPtr from_;
  Engine engine_;
  std::optional<Integrator> integrator_;
  double origin_ = 0;  ///< The time at which the integrator began.
  World world_;
  Snapshot last_;  ///< Of the last outcome.
  double time_ = 0;
  Extremes extremes_;
  std::optional<Crossing> crossing_;
  bool at_gate_ = false;
  std::unique_ptr<ForceSolver> forces_;
  Stopwatch since_measuring_;
  double seconds_to_measure_ = 0;
};

}  // namespace efield
