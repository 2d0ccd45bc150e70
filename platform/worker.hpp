#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

#include "platform/desktop.hpp"

namespace efield {

/// One lasting background thread. std::async would start a thread, and a new OpenMP team, for every task.
class Worker {
 public:
  /// A background worker yields the processor to other threads, and so do those that it starts.
  enum class Priority { normal, background };

  explicit Worker(Priority priority = Priority::normal) : priority_(priority) {}

  /// Both count up. A task's future is ready before it counts as finished.
  [[nodiscard]] unsigned submitted() const { return submitted_; }
  [[nodiscard]] unsigned finished() const { return finished_; }

  /// Unlike std::async's, the future may be dropped without waiting.
  template <class Task>
  auto submit(Task task) {
    auto packaged = std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
    auto result = packaged->get_future();
    {
      const std::lock_guard lock(mutex_);
      tasks_.emplace_back([packaged] { (*packaged)(); });
    }
    ++submitted_;
    wake_.notify_one();
    return result;
  }

 private:
  void serve(const std::stop_token& stop) {
    if (priority_ == Priority::background) lower_thread_priority();
    for (;;) {
      std::unique_lock lock(mutex_);
      if (!wake_.wait(lock, stop, [&] { return !tasks_.empty(); })) return;
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      ++finished_;
    }
  }

  Priority priority_;
  std::atomic<unsigned> submitted_ = 0, finished_ = 0;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<void()>> tasks_;
  std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

}  // namespace efield
