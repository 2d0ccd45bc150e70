#include "platform/worker.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "platform/desktop/thread_priority.hpp"

namespace efield {

struct Worker::Queue {
  Priority priority;
  std::atomic<unsigned> submitted = 0, finished = 0;
  std::mutex mutex;
  std::condition_variable_any wake;
  std::deque<Step> tasks;
  std::jthread thread;  ///< Last, so that it is joined before the rest is destroyed.

  void serve(const std::stop_token& stop) {
    if (priority == Priority::background) lower_thread_priority();
    for (;;) {
      std::unique_lock lock(mutex);
      if (!wake.wait(lock, stop, [&] { return !tasks.empty(); })) return;
      const Step step = std::move(tasks.front());
      tasks.pop_front();
      lock.unlock();
      while (!step()) {
      }
      ++finished;
    }
  }
};

Worker::Worker(Priority priority) : queue_(std::make_unique<Queue>()) { queue_->priority = priority; }
Worker::~Worker() = default;

unsigned Worker::submitted() const { return queue_->submitted; }
unsigned Worker::finished() const { return queue_->finished; }

double Worker::lend_thread(double seconds) { return seconds; }

void Worker::enqueue(Step step) {
  const std::lock_guard lock(queue_->mutex);
  if (!queue_->thread.joinable())
    queue_->thread =
        std::jthread([queue = queue_.get()](const std::stop_token& stop) { queue->serve(stop); });
  queue_->tasks.push_back(std::move(step));
  ++queue_->submitted;
  queue_->wake.notify_one();
}

}  // namespace efield
