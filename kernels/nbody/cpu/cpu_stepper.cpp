#include "kernels/nbody/cpu/cpu_stepper.hpp"

#include <utility>

#include "platform/stopwatch.hpp"

namespace efield {
namespace {

class CpuStepper final : public Stepper {
 public:
  CpuStepper(ParticleSystem system, std::unique_ptr<ForceSolver> forces)
      : system_(std::move(system)), forces_(std::move(forces)), sums_(system_.movers) {
    forces_->load(system_);
  }

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override {
    const Stopwatch watch;
    StepProgress progress;
    const bool refresh = std::exchange(stale_, false);
    if (refresh) system_.control.restart(close(Step{}, progress.extremes, stop));
    while (!stop.stop_requested()) {
      const double length = request.next(system_.control, progress.steps, progress.elapsed);
      if (length == 0) break;
      const Step step = make_step(length, system_.damping);
      for (std::size_t i = 0; i < system_.movers; ++i)
        kick_and_drift(system_.particles[i], step, system_.walls);
      system_.control.follow(close(step, progress.extremes, stop), request.direction());
      progress.elapsed += length;
      ++progress.steps;
    }
    const auto sums = static_cast<double>(progress.steps + (refresh ? 1 : 0));
    progress.report = {watch.seconds(), sums * static_cast<double>(system_.pairs())};
    return progress;
  }

  void move_pinned(std::size_t index, Double3 position) override {
    system_.particles[index].position = position;
    forces_->move_pinned(index, system_.particles[index]);
    stale_ = true;
  }

  std::span<const Particle> movers() override { return {system_.particles.data(), system_.movers}; }

 private:
  /// Sums the forces, and gives the step its second kick.
  RateSums close(Step step, Extremes& extremes, const std::stop_token& stop) {
    forces_->sum_at_movers(movers(), sums_, stop);
    RateSums rates;
    for (std::size_t i = 0; i < system_.movers; ++i) {
      final_kick(system_.particles[i], sums_[i].field, step);
      if (system_.precision == ForcePrecision::double_adaptive)
        tally(system_.particles[i], sums_[i], rates, extremes);
    }
    return rates;
  }

  ParticleSystem system_;
  std::unique_ptr<ForceSolver> forces_;
  std::vector<PairSums> sums_;
  bool stale_ = true;
};

}  // namespace

std::unique_ptr<Stepper> make_cpu_stepper(ParticleSystem system, std::unique_ptr<ForceSolver> forces) {
  return std::make_unique<CpuStepper>(std::move(system), std::move(forces));
}

}  // namespace efield
