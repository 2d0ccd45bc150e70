#include "kernels/nbody/cpu/sliced_stepper.hpp"

#include <utility>

#include "kernels/nbody/cpu/float_forces.hpp"
#include "platform/stopwatch.hpp"

namespace efield {
namespace {

class SlicedStepper final : public Stepper {
 public:
  SlicedStepper(ParticleSystem system, double seconds)
      : system_(std::move(system)), seconds_(seconds), forces_(system_), sums_(system_.movers) {}

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override {
    const Stopwatch watch;
    StepProgress progress;
    std::size_t groups = 0;
    while (!stop.stop_requested()) {
      if (moved_.empty() && !begin_step(request.next(system_.control, progress.steps, progress.elapsed)))
        break;
      if (groups > 0 && watch.seconds() >= seconds_) {
        progress.unfinished = static_cast<double>(next_) / static_cast<double>(system_.movers);
        break;
      }
      forces_.sum_group(next_, sums_);
      next_ += kColumnPadding, ++groups;
      if (next_ < system_.movers) continue;
      end_step();
      if (length_ != 0) progress.elapsed += length_, ++progress.steps;
    }
    progress.report = {watch.seconds(), static_cast<double>(groups * kColumnPadding) *
                                            static_cast<double>(system_.particles.size())};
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
    for (const std::size_t i : std::exchange(pinned_moves_, {})) forces_.place(i, system_.particles[i]);
    length_ = std::exchange(stale_, false) ? 0 : length;
    step_ = length_ == 0 ? Step{} : make_step(length_, system_.damping);
    moved_.assign(movers().begin(), movers().end());
    for (std::size_t i = 0; i < moved_.size(); ++i) {
      if (length_ != 0) kick_and_drift(moved_[i], step_, system_.walls);
      forces_.place(i, moved_[i]);
    }
    next_ = 0;
    return true;
  }

  void end_step() {
    for (std::size_t i = 0; i < moved_.size(); ++i) {
      final_kick(moved_[i], sums_[i].field, step_);
      system_.particles[i] = moved_[i];
    }
    moved_.clear();
  }

  ParticleSystem system_;  ///< As the last whole step left it.
  double seconds_;
  FloatForces forces_;
  std::vector<PairSums> sums_;
  std::vector<std::size_t> pinned_moves_;  ///< Held back until the step is over.
  bool stale_ = true;

  // The step in progress. There is none while `moved_` is empty.
  std::vector<Particle> moved_;
  double length_ = 0;
  Step step_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> make_sliced_stepper(ParticleSystem system, double seconds) {
  return std::make_unique<SlicedStepper>(std::move(system), seconds);
}

}  // namespace efield
