#pragma once

#include <cstddef>

namespace efield {

/// Calls `work` with every number below `count`, on all cores if the `pairs` of all calls are worth waking
/// them.
template <class Work>
void for_each_index(std::size_t count, std::size_t pairs, const Work& work) {
  constexpr std::size_t kPairsWorthThreads = 8192;
  if (pairs < kPairsWorthThreads) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
#pragma omp parallel for schedule(guided)
  for (std::size_t i = 0; i < count; ++i) work(i);
}

}  // namespace efield
