// Benchmarks. Each checks its result against the tests' reference before it reports a time.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "kernels/backend.hpp"

namespace efield::bench {

/// The median of what `timed` returns, after one call to warm up.
template <class Timed>
double median_seconds(int repeats, const Timed& timed) {
  timed();
  std::vector<double> times(repeats);
  std::ranges::generate(times, timed);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// With `sweep`, other launch shapes are timed too.
void field(const Backend& backend, bool sweep);

/// The computing in a dragged frame of a classroom scene and of a large one, on the CPU.
void dragged_frames(const Backend& backend);

/// `peer` is the path of NVIDIA's nbody sample, or empty.
void nbody(const Backend& backend, const std::string& peer, bool sweep);

}  // namespace efield::bench
