#pragma once

#include <atomic>
#include <optional>
#include <stop_token>
#include <thread>

#include "platform/desktop.hpp"
#include "platform/progress.hpp"

namespace efield {

/// Monitors a command from its own thread, so that Ctrl+C is noticed however long one step takes. On a
/// terminal it shows the progress and the time left after the first second. Elsewhere it gives the time left
/// once, if that is long. Create it before any other thread.
class CommandWatch {
 public:
  /// What Ctrl+C does. A command that writes a file must unwind, to remove the unfinished one.
  enum class OnInterrupt { end_at_once, request_stop };

  explicit CommandWatch(OnInterrupt on_interrupt);
  ~CommandWatch();
  CommandWatch(const CommandWatch&) = delete;
  CommandWatch& operator=(const CommandWatch&) = delete;

  void report(double share) { share_ = share; }
  [[nodiscard]] Progress progress() {
    return [this](double share) { report(share); };
  }

  [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }
  /// Throws Stopped after Ctrl+C.
  void check() const;
  /// Clears the progress line for good. Call it before printing.
  void finish() { thread_ = {}; }

 private:
  void watch(const std::stop_token& finished);

  std::optional<InterruptWatch> interrupts_;
  std::stop_source stop_;
  std::atomic<double> share_ = 0;
  std::jthread thread_;
};

}  // namespace efield
