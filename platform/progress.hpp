#pragma once

#include <functional>

namespace efield {

/// Long work calls this now and then with the share that is done, unless it is empty.
using Progress = std::function<void(double)>;

/// Progress through the part of a job that lies between two shares of it. `whole` must outlive the result.
inline Progress part_of(const Progress& whole, double from, double to) {
  if (!whole) return {};
  return [&whole, from, to](double share) { whole(from + share * (to - from)); };
}

}  // namespace efield
