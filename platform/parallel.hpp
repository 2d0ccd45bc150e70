// Loops and tasks on all cores. Only parallel.cpp knows how threads are run.
#pragma once

#include <cstddef>
#include <functional>

#include "platform/progress.hpp"

namespace efield {

struct LoopOptions {
  bool threaded = true;  ///< False where the whole loop takes less time than waking the threads.
  bool uneven = false;  ///< Some indices take far longer than others, so they are handed out a few at a time.
  Progress progress;    ///< Called on the calling thread only, and only if `uneven`.
};

/// The part of parallel_for() that uses threads. It calls `work` with ranges of indices, from the first up to
/// the second.
void run_on_threads(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                    const LoopOptions& options);

/// Calls `work` with every index below `count`, in any order, and returns when all calls have. Neither `work`
/// nor the progress function may throw.
template <class Work>
void parallel_for(std::size_t count, const Work& work, const LoopOptions& options = {}) {
  const auto run_range = [&work](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) work(i);
  };
  if (!options.threaded || count <= 1) return run_range(0, count);
  run_on_threads(count, run_range, options);
}

/// Runs `root`, and returns when it and every task that it has spawned, directly or not, are done.
void run_tasks(const std::function<void()>& root);
/// Within run_tasks(), has any free thread run `task`, which must not throw.
void spawn_task(const std::function<void()>& task);

/// How many threads share a loop.
int thread_count();

}  // namespace efield
