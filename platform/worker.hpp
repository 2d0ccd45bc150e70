#pragma once

#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace efield {

/// Runs tasks in the background, one at a time and in order. Its thread starts with the first task and is
/// reused, whereas std::async would start a thread, and a new OpenMP team, for each task.
class Worker {
 public:
  /// A background worker runs at a lower scheduling priority, as do the threads that it starts.
  enum class Priority { normal, background };

  explicit Worker(Priority priority = Priority::normal);
  /// Waits for the tasks that were submitted.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Running totals of tasks. A task's future is ready before the task counts as finished.
  [[nodiscard]] unsigned submitted() const;
  [[nodiscard]] unsigned finished() const;

  /// Unlike std::async's, the future may be dropped without waiting.
  template <class Task>
  auto submit(Task task) {
    auto packaged = std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
    auto result = packaged->get_future();
    enqueue([packaged = std::move(packaged)] { (*packaged)(); });
    return result;
  }

 private:
  struct Queue;

  void enqueue(std::function<void()> task);

  std::unique_ptr<Queue> queue_;
};

/// Whether a task's result can be taken without waiting.
template <class Value>
bool is_ready(const std::future<Value>& result) {
  return result.valid() && result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace efield
