#pragma once

#include <future>

#include "physics/playback/recording.hpp"
#include "physics/playback/run.hpp"
#include "platform/worker.hpp"

namespace efield {

/// Plays a scene for an export, and keeps its trails and energies. One step of a large scene can take
/// minutes, so the work runs on a worker.
class RecordedRun {
 public:
  RecordedRun(SnapshotPtr start, const Engine& engine, std::vector<Gate> gates, bool wants_energy);
  ~RecordedRun() { stop_.request_stop(); }
  RecordedRun(const RecordedRun&) = delete;
  RecordedRun& operator=(const RecordedRun&) = delete;

  /// Returns whether it has reached the time or a gate. Until then the call must be repeated unchanged. It
  /// never goes on from the end of a game.
  bool advance_to(double time);
  /// Goes on from the latest snapshot.
  void continue_on(const Engine& engine);

  [[nodiscard]] const SnapshotPtr& snapshot() const { return snapshot_; }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  /// Whether a gate ended the last advance.
  [[nodiscard]] bool is_at_gate() const { return is_at_gate_; }

 private:
  SnapshotPtr snapshot_;
  std::shared_ptr<Run> run_;
  std::vector<Gate> gates_;
  bool wants_energy_, is_at_gate_ = false;
  Recording recording_;
  std::stop_source stop_;
  std::future<Run::Outcome> pending_;
  Worker worker_;
};

}  // namespace efield
