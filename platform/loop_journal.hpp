#pragma once

#include <algorithm>
#include <any>
#include <deque>
#include <optional>
#include <vector>

#include "platform/parallel.hpp"
#include "platform/stopwatch.hpp"

namespace efield {

/// Lets a long computation share a single thread without being written as a state machine. Its loops record
/// their results here, and break it off when the slice is spent. The next slice runs it from the top again,
/// and each loop resumes where it was. So the computation must be deterministic, and cheap outside its loops.
class LoopJournal {
 public:
  /// Runs `compute` for about `seconds`, and returns whether it finished.
  template <class Compute>
  bool run_slice(double seconds, const Compute& compute) {
    seconds_ = seconds, next_loop_ = 0;
    watch_.reset();
    try {
      compute();
    } catch (const SliceSpent&) {
      return false;
    }
    return true;
  }

  /// Call when the loops so far will be skipped by every later slice, as when their result has been cached.
  void forget_loops() { loops_.clear(), next_loop_ = 0; }

  /// A loop that calls `step` on its state until that returns true. The state starts as `first`.
  template <class State, class Step>
  const State& repeat(State first, const Step& step) {
    if (next_loop_ == loops_.size()) loops_.push_back({std::move(first)});
    Loop& loop = loops_[next_loop_++];
    auto& state = std::any_cast<State&>(loop.state);
    while (!loop.finished) {
      // The time counts from the first new work, so that every slice gets further.
      if (watch_ && watch_->seconds() >= seconds_) throw SliceSpent();
      if (!watch_) watch_.emplace();
      loop.finished = step(state);
    }
    return state;
  }

 private:
  struct SliceSpent {};

  struct Loop {
    std::any state;
    bool finished = false;
  };

  std::deque<Loop> loops_;
  std::size_t next_loop_ = 0;
  double seconds_ = 0;
  std::optional<Stopwatch> watch_;
};

/// The results of `work` for each index below `count`, which may take very different times. With a journal in
/// `progress`, the loop can be broken off. Otherwise it runs on all cores.
template <class Work>
auto parallel_map(std::size_t count, const Work& work, const Progress& progress) {
  using Result = decltype(work(count));
  if (progress.journal != nullptr) {
    return progress.journal->repeat(std::vector<Result>(), [&](std::vector<Result>& results) {
      // In batches, since reading the clock costs more than the work on some indices.
      for (const std::size_t end = std::min(count, results.size() + count / 256 + 1); results.size() < end;)
        results.push_back(work(results.size()));
      return results.size() == count;
    });
  }
  std::vector<Result> results(count);
  parallel_for(count, [&](std::size_t i) { results[i] = work(i); }, {.uneven = true, .progress = progress});
  return results;
}

}  // namespace efield
