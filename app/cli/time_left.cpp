#include "app/cli/time_left.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace efield {

void TimeLeft::observe(double seconds, double share) {
  now_ = seconds;
  if (share > (rises_.empty() ? 0 : rises_.back().share)) rises_.push_back({seconds, share});
  while (rises_.size() > 2 && rises_[1].seconds <= 0.5 * seconds) rises_.pop_front();
}

std::optional<double> TimeLeft::seconds() const {
  if (rises_.size() < 2) return std::nullopt;
  const Sample first = rises_.front(), last = rises_.back();
  const double pace = (last.seconds - first.seconds) / (last.share - first.share);
  return std::max(0.0, (1 - last.share) * pace - (now_ - last.seconds));
}

std::string format_roughly(double seconds) {
  constexpr double kMinute = 60, kHour = 60 * kMinute, kDay = 24 * kHour;
  if (seconds < 2 * kMinute) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 2 * kHour) return fmt::format("{:.0f} min", seconds / kMinute);
  if (seconds < 2 * kDay) return fmt::format("{:.0f} hours", seconds / kHour);
  return fmt::format("{:.0f} days", seconds / kDay);
}

}  // namespace efield
