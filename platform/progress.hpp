#pragma once

#include <functional>

namespace efield {

/// A callback that long work calls periodically with the fraction done, from 0 to 1. It may be empty.
using Progress = std::function<void(double)>;

/// Maps a sub-task's progress onto the range [from, to] of `whole`, which must outlive the result.
inline Progress part_of(const Progress& whole, double from, double to) {
  if (!whole) return {};
  return [&whole, from, to](double share) { whole(from + share * (to - from)); };
}

}  // namespace efield
