#pragma once

#include <omp.h>

#include <algorithm>
#include <cstddef>

#include "platform/progress.hpp"

namespace efield {

/// Calls `work` with every number below `count`, on all cores. Neither it nor `progress` may throw.
template <class Work>
void parallel_loop(std::size_t count, const Progress& progress, const Work& work) {
  const std::size_t batch = std::max<std::size_t>(1, count / 500);
#pragma omp parallel for schedule(dynamic, batch) if (count > 1)
  for (std::size_t i = 0; i < count; ++i) {
    if (progress && omp_get_thread_num() == 0) progress(static_cast<double>(i) / static_cast<double>(count));
    work(i);
  }
}

}  // namespace efield
