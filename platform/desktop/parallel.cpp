#include "platform/parallel.hpp"

#include <omp.h>

#include <algorithm>

namespace efield {

void run_on_threads(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                    const LoopOptions& options) {
  // Enough ranges to balance the threads, and few enough that the call for each costs nothing.
  constexpr std::size_t kRanges = 500;
  const std::size_t size = std::max<std::size_t>(1, count / kRanges);
  if (!options.uneven) {
#pragma omp parallel for schedule(guided)
    for (std::size_t first = 0; first < count; first += size) work(first, std::min(first + size, count));
    return;
  }
#pragma omp parallel for schedule(dynamic)
  for (std::size_t first = 0; first < count; first += size) {
    if (options.progress && omp_get_thread_num() == 0)
      options.progress(static_cast<double>(first) / static_cast<double>(count));
    work(first, std::min(first + size, count));
  }
}

void run_tasks(const std::function<void()>& root) {
#pragma omp parallel
#pragma omp single
  root();
}

void spawn_task(const std::function<void()>& task) {
#pragma omp task firstprivate(task)
  task();
}

int thread_count() { return omp_get_max_threads(); }

}  // namespace efield
