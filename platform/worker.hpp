#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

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
    if constexpr (std::is_void_v<decltype(task())>) {
      return submit([task = std::move(task)]() mutable { return task(), std::monostate(); });
    } else {
      return submit_in_steps([task = std::move(task)]() mutable { return std::optional(task()); });
    }
  }

  /// Calls `step` until the std::optional that it returns has a value. A step should take no more than
  /// slice_seconds(), since in a browser it holds the only thread.
  template <class Task>
  auto submit_in_steps(Task step) {
    const auto promise = std::make_shared<std::promise<typename decltype(step())::value_type>>();
    enqueue([promise, step = std::make_shared<Task>(std::move(step))] {
      try {
        auto value = (*step)();
        if (!value) return false;
        promise->set_value(std::move(*value));
      } catch (...) {
        promise->set_exception(std::current_exception());
      }
      return true;
    });
    return promise->get_future();
  }

  /// Waits for one of this worker's results, and returns whether it is ready. Waiting on the future itself
  /// would never end where there is one thread.
  template <class Value>
  bool wait_for(const std::future<Value>& result, double seconds = 1e6) {
    return result.wait_for(std::chrono::duration<double>(lend_thread(seconds))) == std::future_status::ready;
  }

 private:
  struct Queue;
  using Step = std::function<bool()>;  ///< Returns whether its task is finished.

  void enqueue(Step step);
  /// Without a thread of its own, works on the caller's. Returns how many of the seconds are left to wait.
  double lend_thread(double seconds);

  std::unique_ptr<Queue> queue_;
};

/// Whether a task's result can be taken without waiting.
template <class Value>
bool is_ready(const std::future<Value>& result) {
  return result.valid() && result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace efield
