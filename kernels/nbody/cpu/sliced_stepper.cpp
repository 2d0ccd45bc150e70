#include "kernels/nbody/cpu/sliced_stepper.hpp"

#include <utility>

#include "kernels/nbody/cpu/grouped_forces.hpp"
#include "kernels/nbody/fixed_step.hpp"
#include "platform/parallel.hpp"
#include "platform/stopwatch.hpp"

namespace efield {
namespace {

class SlicedStepper final : public Stepper {
 public:
  SlicedStepper(ParticleSystem system, SumMethod method, double seconds)
      : system_(std::move(system)),
        method_(method),
        seconds_(seconds),
        forces_(make_grouped_forces(system_, method)),
        sums_(system_.movers) {}

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override {
    const Stopwatch watch;
    StepProgress progress;
    double sums = 0;
    while (!stop.stop_requested() && system_.movers > 0) {
      if (moved_.empty() && !begin_step(request.next(system_.control, progress.steps, progress.elapsed)))
        break;
      if (sums > 0 && watch.seconds() >= seconds_) {
        progress.unfinished = static_cast<double>(next_) / static_cast<double>(groups_);
        break;
      }
      const std::size_t count = std::isinf(seconds_) ? groups_ : 1;
      const auto sum_group = [&](std::size_t i) {
        if (!stop.stop_requested()) forces_->sum_group(next_ + i, sums_);
      };
      parallel_for(count, sum_group, {.threaded = count > 1, .uneven = true});
      next_ += count, sums += static_cast<double>(count) / static_cast<double>(groups_);
      if (next_ < groups_) continue;
      end_step();
      if (length_ != 0) progress.elapsed += length_, ++progress.steps;
    }
    progress.report = {.seconds = watch.seconds(),
                       .pairs = sums * static_cast<double>(system_.pairs()),
                       .fast = method_ == SumMethod::fast};
    return progress;
  }

  void move_pinned(std::size_t index, Double3 position) override {
    system_.particles[index].position = position;
    pinned_moves_.push_back(index);
  }

  std::span<const Particle> movers() override { return {system_.particles.data(), system_.movers}; }

 private:
  /// Returns false if there is nothing to do. Stale accelerations are first renewed, as a step of no length.
  bool begin_step(double length) {
    if (!pinned_moves_.empty() && length_ != 0) stale_ = true;
    if (length == 0 && !stale_) return false;
    for (const std::size_t i : std::exchange(pinned_moves_, {})) forces_->place(i, system_.particles[i]);
    length_ = std::exchange(stale_, false) ? 0 : length;
    const FixedStep step(system_, length_);
    moved_.resize(system_.movers);
    parallel_for(moved_.size(), [&](std::size_t i) {
      step.open(moved_[i] = system_.particles[i]);
      forces_->place(i, moved_[i]);
    });
    next_ = 0, groups_ = forces_->begin();
    return true;
  }

  void end_step() {
    const FixedStep step(system_, length_);
    parallel_for(moved_.size(),
                 [&](std::size_t i) { step.close(system_.particles[i] = moved_[i], sums_[i].field); });
    moved_.clear();
  }

  ParticleSystem system_;  ///< As the last whole step left it.
  SumMethod method_;
  double seconds_;
  std::unique_ptr<GroupedForces> forces_;
  std::vector<PairSums> sums_;
  std::vector<std::size_t> pinned_moves_;  ///< Held back until the step is over.
  bool stale_ = true;

  // The step in progress. There is none while `moved_` is empty.
  std::vector<Particle> moved_;
  double length_ = 0;
  std::size_t next_ = 0, groups_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> make_sliced_stepper(ParticleSystem system, SumMethod method, double seconds) {
  return std::make_unique<SlicedStepper>(std::move(system), method, seconds);
}

}  // namespace efield
