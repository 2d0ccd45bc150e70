#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <stop_token>
#include <vector>

#include "physics/playback/run.hpp"
#include "platform/worker.hpp"

namespace efield {

/// A run's initial world, its present world, its elapsed time and its landings so far.
struct SimulationState {
  World start;
  World now;
  double time = 0;
  Landings landings;
};

/// Plays a world's motion. It steps on a worker thread, so no call blocks, and hands out immutable snapshots.
class Simulation {
 public:
  explicit Simulation(Engine engine);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  [[nodiscard]] const SnapshotPtr& snapshot() const { return snapshot_; }
  [[nodiscard]] const World& start() const { return start_; }
  [[nodiscard]] SimulationState state() const {
    return {start_, snapshot_->world, snapshot_->time, snapshot_->landings};
  }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] const Engine& engine() const { return engine_; }

  /// restart(), restore() and seek() cancel any step in progress and release held charges.
  void restart(const World& start) { restore({start, start, 0}); }
  void restore(const SimulationState& state);
  /// Goes to the recorded instant nearest to `time`. Playing on from there overwrites the later recording.
  void seek(double time);

  void set_engine(Engine engine);
  void set_gates(std::vector<Gate> gates) { gates_ = std::move(gates); }
  void set_energy_wanted(bool wanted) { energy_wanted_ = wanted; }

  /// Replaces the charges with these ids and keeps them still while the others move on. Calling it again for
  /// the same charges at new places does not interrupt the stepping.
  void hold(std::vector<Charge> charges);

  [[nodiscard]] bool playing() const { return playing_; }
  /// Whether the run has reached a target or a barrier.
  [[nodiscard]] bool game_is_over() const { return snapshot_->crossing && snapshot_->crossing->ends_game(); }
  /// The detail for edits and held charges from now on. Going back to full detail solves a draft again.
  void set_detail(Detail detail);

  /// Does nothing once a game has ended, and neither do the next two.
  void set_playing(bool playing);
  /// Plays, and pauses by itself at this simulated time.
  void play_until(double time);
  /// Pauses, and advances by `interval` of simulated time. With zero it only measures the cost of a step.
  void step_once(double interval);

  /// Call once a frame. Collects finished steps and, if playing, requests `speed` × `real_seconds` more
  /// simulated time. If stepping threw, it pauses at the last good snapshot and rethrows.
  void update(double real_seconds, double speed);

  /// Whether update() has work to collect or to order.
  [[nodiscard]] bool busy() const {
    return playing_ || pending_.valid() || extra_interval_ || snapshot_->device_time;
  }
  /// The fraction of the requested playback speed that is achieved, averaged over about a second.
  [[nodiscard]] double keeping_up() const { return keeping_up_; }
  /// How much of the next step is done, where one goes in slices. Otherwise zero.
  [[nodiscard]] double step_share() const { return *step_share_; }
  [[nodiscard]] const KernelReport& cost_per_step() const { return cost_per_step_; }

 private:
  void abandon_run();
  void collect(double speed);
  void request(double interval, double budget);
  [[nodiscard]] SnapshotPtr with_held(const Snapshot& snapshot) const;

  Engine engine_;
  Detail detail_ = Detail::full;
  World start_;
  SnapshotPtr snapshot_;
  Recording recording_;
  std::vector<Charge> held_;
  std::vector<Gate> gates_;
  bool energy_wanted_ = false;
  bool playing_ = false;
  double pause_at_ = HUGE_VAL;
  std::optional<double> extra_interval_;
  double unrequested_seconds_ = 0;
  double keeping_up_ = 1;
  KernelReport cost_per_step_;

  std::shared_ptr<std::atomic<double>> step_share_ = std::make_shared<std::atomic<double>>(0);
  std::shared_ptr<Run> run_;
  std::stop_source stop_;
  std::future<Run::Outcome> pending_;
  Worker worker_;
};

}  // namespace efield
