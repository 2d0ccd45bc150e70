// Each step is a task of the browser's event loop, so input and drawing get their turn in between.
#include "platform/worker.hpp"

#include <emscripten/eventloop.h>

#include <deque>
#include <optional>

#include "platform/stopwatch.hpp"

namespace efield {

struct Worker::Queue {
  unsigned submitted = 0, finished = 0;
  std::deque<Step> tasks;
  std::optional<int> scheduled;

  void step() {
    if (!tasks.front()()) return;
    tasks.pop_front();
    ++finished;
  }

  void schedule() {
    if (scheduled || tasks.empty()) return;
    scheduled = emscripten_set_immediate(
        [](void* data) {
          Queue& queue = *static_cast<Queue*>(data);
          queue.scheduled.reset();
          if (!queue.tasks.empty()) queue.step();
          queue.schedule();
        },
        this);
  }
};

Worker::Worker(Priority /*priority*/) : queue_(std::make_unique<Queue>()) {}

// NOLINTNEXTLINE(bugprone-exception-escape): a step passes its exception to its future
Worker::~Worker() {
  if (queue_->scheduled) emscripten_clear_immediate(*queue_->scheduled);
  while (!queue_->tasks.empty()) queue_->step();
}

unsigned Worker::submitted() const { return queue_->submitted; }
unsigned Worker::finished() const { return queue_->finished; }

void Worker::enqueue(Step step) {
  queue_->tasks.push_back(std::move(step));
  ++queue_->submitted;
  queue_->schedule();
}

double Worker::lend_thread(double seconds) {
  for (const Stopwatch watch; !queue_->tasks.empty() && watch.seconds() < seconds;) queue_->step();
  return 0;
}

}  // namespace efield
