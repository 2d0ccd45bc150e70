#pragma once

#include <functional>

namespace efield {

class LoopJournal;

/// A callback that long work calls periodically with the fraction done, from 0 to 1. It may be empty.
struct Progress : std::function<void(double)> {
  using function::function;

  LoopJournal* journal = nullptr;  ///< Set where the work must go in slices.
};

/// Maps a sub-task's progress onto the range [from, to] of `whole`, which must outlive the result.
inline Progress part_of(const Progress& whole, double from, double to) {
  if (!whole) return whole;
  Progress part = [&whole, from, to](double share) { whole(from + share * (to - from)); };
  part.journal = whole.journal;
  return part;
}

}  // namespace efield
