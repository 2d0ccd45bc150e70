#pragma once

#include <deque>
#include <optional>
#include <string>

namespace efield {

/// Estimates how long a task will still take, from its pace over the later half of its progress reports.
class TimeLeft {
 public:
  /// Notes that `share` of the task was done after `seconds`.
  void observe(double seconds, double share);
  /// In seconds from the latest observation. None until the share has risen twice.
  [[nodiscard]] std::optional<double> seconds() const;

 private:
  struct Sample {
    double seconds, share;
  };
  std::deque<Sample> rises_;
  double now_ = 0;
};

/// A span of time to the precision of an estimate, such as "40 s", "12 min" or "3 days".
std::string format_roughly(double seconds);

}  // namespace efield
