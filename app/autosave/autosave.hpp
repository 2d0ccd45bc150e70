#pragma once

#include <future>
#include <stop_token>

#include "app/autosave/autosave_folder.hpp"
#include "platform/stopwatch.hpp"
#include "platform/worker.hpp"

namespace efield {

struct Application;

/// Keeps a copy of a window's unsaved scenes in the state folder, written in the background.
class Autosave {
 public:
  Autosave() = default;
  /// Leaves the copies where they are, as a crash would.
  ~Autosave() { stop_.request_stop(); }
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  /// Call whenever the window wakes. A failed save posts a notice and is retried later. Returns false when it
  /// finds a failure, so that the caller redraws.
  [[nodiscard]] bool update(Application& app);
  /// When update() should be called again, even if nothing else happens.
  [[nodiscard]] double seconds_until_due() const;

  /// Brings the copies up to date, and blocks until they are written. Throws on failure.
  void save_now(const Application& app);
  /// Deletes the copies. Call it when the window closes with nothing left to recover.
  void discard();

 private:
  void start(std::vector<UnsavedScene> scenes);

  std::unique_ptr<AutosaveFolder> folder_;  ///< Used only by the worker. Null while there is nothing to keep.
  std::vector<UnsavedScene> submitted_;
  std::future<double> pending_;  ///< The save in progress, which returns its duration in seconds.
  Stopwatch since_check_;
  double interval_ = 0;
  bool check_due_ = false, failing_ = false;
  std::stop_source stop_;
  Worker worker_{Worker::Priority::background};
};

}  // namespace efield
