#pragma once

#include <fmt/core.h>

#include "platform/desktop.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

/// A percentage on the terminal, once the work has taken long enough for someone to wonder.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine() {
    if (shown_) std::fputs("\r\033[K", stderr);
  }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void update(double share) {
    if (watch_.seconds() < (shown_ ? 0.2 : 1.0) || !stderr_is_terminal()) return;
    fmt::print(stderr, "\r{:.1f}% (Ctrl+C stops)", 100 * share);
    shown_ = true;
    watch_.restart();
  }

 private:
  Stopwatch watch_;
  bool shown_ = false;
};

}  // namespace efield
