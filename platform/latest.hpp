#pragma once

#include <optional>
#include <stop_token>
#include <utility>

#include "platform/worker.hpp"

namespace efield {

/// Holds the newest finished result of a slow background computation. Only one task runs at a time, so
/// however fast the key changes, results keep coming and no queue builds up.
template <class Key, class Value>
class Latest {
 public:
  Latest() = default;
  ~Latest() { stop_.request_stop(); }
  Latest(const Latest&) = delete;
  Latest& operator=(const Latest&) = delete;

  /// Starts `task` if `key` is new and no task is running, and returns the newest result. That may be for an
  /// earlier key, or empty. With a null `worker` the task runs synchronously. `task` takes a stop token and
  /// must own everything that it reads. If it returns an empty optional, it is called again, as
  /// Worker::submit_in_steps() describes. Rethrows a task's exception.
  template <class Task>
  const std::optional<Value>& get(const Key& key, Worker* worker, Task task) {
    if (is_ready(pending_)) value_ = pending_.get();
    if (worker == nullptr && (key_ != key || pending_.valid())) {
      clear();
      while (!value_) value_ = task(std::stop_token());
      key_ = key;
    } else if (key_ != key && !pending_.valid()) {
      pending_ = worker->submit_in_steps(
          [task = std::move(task), stop = stop_.get_token()]() mutable -> std::optional<Value> {
            if (stop.stop_requested()) return Value();
            return task(stop);
          });
      key_ = key;
    }
    return value_;
  }

  [[nodiscard]] bool running() const { return pending_.valid(); }
  /// Whether a task was started for this key, even if it failed.
  [[nodiscard]] bool has_tried(const Key& key) const { return key_ == key; }
  /// Frees the result but remembers its key, so that get() does not compute it again.
  void release() { value_.reset(); }

  /// Stops any work and forgets everything.
  void clear() {
    std::exchange(stop_, {}).request_stop();
    pending_ = {};
    key_.reset();
    value_.reset();
  }

 private:
  std::optional<Key> key_;
  std::optional<Value> value_;
  std::future<Value> pending_;
  std::stop_source stop_;
};

}  // namespace efield
