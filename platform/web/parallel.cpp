// Threads would need headers that a file or a course's site does not send, so the page has only one.
#include "platform/parallel.hpp"

namespace efield {

void run_on_threads(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                    const LoopOptions& /*options*/) {
  work(0, count);
}

void run_tasks(const std::function<void()>& root) { root(); }
void spawn_task(const std::function<void()>& task) { task(); }
int thread_count() { return 1; }

}  // namespace efield
