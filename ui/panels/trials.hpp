#pragma once

#include <atomic>
#include <stop_token>
#include <variant>

#include "physics/speed_trials.hpp"
#include "platform/errors.hpp"
#include "platform/worker.hpp"

namespace efield {

/// The speed trial that is running, and the last results.
class Trials {
 public:
  using Result = std::variant<BlockTrial, ScalingTrial, std::vector<Comparison>>;

  Trials() = default;
  ~Trials() { stop_.request_stop(); }
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;

  void start(std::function<Result(const Progress&)> trial) {
    share_ = 0;
    pending_ = worker_.submit([this, trial = std::move(trial)] {
      return trial([this](double share) {
        if (stop_.stop_requested()) throw Stopped();
        share_ = share;
      });
    });
  }

  [[nodiscard]] bool running() const { return pending_.valid(); }
  [[nodiscard]] double share() const { return share_; }

  /// Returns a finished trial's result, once. Rethrows what the trial threw.
  std::optional<Result> take() {
    if (!is_ready(pending_)) return std::nullopt;
    return pending_.get();
  }

  std::optional<BlockTrial> blocks;
  std::optional<ScalingTrial> scaling;
  std::vector<Comparison> comparisons;

 private:
  std::stop_source stop_;
  std::atomic<double> share_ = 0;
  std::future<Result> pending_;
  Worker worker_;
};

}  // namespace efield
