#include "platform/parallel.hpp"

#include <omp.h>

#include <algorithm>

namespace efield {

void run_on_threads(std::size_t count, const std::function<void(std::size_t)>& work,
                    const LoopOptions& options) {
  if (!options.uneven) {
#pragma omp parallel for schedule(guided)
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  constexpr std::size_t kBatches = 500;
#pragma omp parallel for schedule(dynamic, std::max<std::size_t>(1, count / kBatches))
  for (std::size_t i = 0; i < count; ++i) {
    if (options.progress && omp_get_thread_num() == 0)
      options.progress(static_cast<double>(i) / static_cast<double>(count));
    work(i);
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
