#include "kernels/nbody/cpu/cpu_stepper.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/nbody/cpu/pair_forces.hpp"
#include "platform/parallel.hpp"
#include "platform/stopwatch.hpp"

namespace efield {
namespace {

class DoubleForces {
 public:
  explicit DoubleForces(const ParticleSystem& system) : columns_(system), sums_(system.movers) {}

  void place(std::size_t i, const Particle& particle) { columns_.place(i, particle); }

  RateSums close(ParticleSystem& system, Step step, Extremes& extremes, const std::stop_token& /*stop*/) {
    parallel_for(system.movers, [&](std::size_t i) { sums_[i] = sum_pairs(columns_, i); },
                 {.threaded = system.pairs() >= kPairsWorthThreads});
    RateSums rates;
    for (std::size_t i = 0; i < system.movers; ++i) {
      close_step(system.particles[i], sums_[i].field, step);
      tally(system.particles[i], sums_[i], rates, extremes);
    }
    return rates;
  }

 private:
  DoubleColumns columns_;
  std::vector<PairSums> sums_;
};

class FloatForces {
 public:
  explicit FloatForces(const ParticleSystem& system) : units_(system.units) {
    columns_.count = system.particles.size();
    columns_.radius2 = units_.radius2;
    columns_.law = system.law;
    for (auto* column : {&columns_.x, &columns_.y, &columns_.z, &columns_.strength}) {
      column->resize(padded_size(columns_.count));
    }
  }

  void place(std::size_t i, const Particle& particle) {
    const PackedSource source = units_.pack(particle);
    columns_.x[i] = source.x;
    columns_.y[i] = source.y;
    columns_.z[i] = source.z;
    columns_.strength[i] = source.strength;
  }

  RateSums close(ParticleSystem& system, Step step, Extremes& /*extremes*/, const std::stop_token& stop) {
    parallel_for(padded_size(system.movers) / kColumnPadding,
                 [&](std::size_t group) {
                   if (stop.stop_requested()) return;
                   const std::size_t first = group * kColumnPadding;
                   std::array<Double3, kColumnPadding> fields;
                   sum_fields(columns_, first, fields.data());
                   for (std::size_t i = first; i < std::min(system.movers, first + kColumnPadding); ++i) {
                     close_step(system.particles[i], units_.field * fields[i - first], step);
                   }
                 },
                 {.threaded = system.pairs() >= kPairsWorthThreads});
    return {};
  }

 private:
  FloatUnits units_;
  FloatColumns columns_;
};

template <class Forces>
class CpuStepper final : public Stepper {
 public:
  explicit CpuStepper(ParticleSystem system) : system_(std::move(system)), forces_(system_) {
    for (std::size_t i = 0; i < system_.particles.size(); ++i) forces_.place(i, system_.particles[i]);
  }

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override {
    const Stopwatch watch;
    StepProgress progress;
    const bool refresh = std::exchange(stale_, false);
    if (refresh) system_.control.restart(forces_.close(system_, Step{}, progress.extremes, stop));
    while (!stop.stop_requested()) {
      const double length = request.next(system_.control, progress.steps, progress.elapsed);
      if (length == 0) break;
      const Step step = make_step(length, system_.damping);
      for (std::size_t i = 0; i < system_.movers; ++i) {
        open_step(system_.particles[i], step, system_.walls);
        forces_.place(i, system_.particles[i]);
      }
      system_.control.follow(forces_.close(system_, step, progress.extremes, stop), request.direction());
      progress.elapsed += length;
      ++progress.steps;
    }
    const auto sums = static_cast<double>(progress.steps + (refresh ? 1 : 0));
    progress.report = {watch.seconds(), sums * static_cast<double>(system_.pairs())};
    return progress;
  }

  void move_pinned(std::size_t index, Double3 position) override {
    system_.particles[index].position = position;
    forces_.place(index, system_.particles[index]);
    stale_ = true;
  }

  void set_movers(std::span<const Particle> movers) override {
    for (std::size_t i = 0; i < movers.size(); ++i) forces_.place(i, system_.particles[i] = movers[i]);
    stale_ = true;
  }

  std::span<const Particle> movers() override { return {system_.particles.data(), system_.movers}; }

 private:
  ParticleSystem system_;
  Forces forces_;
  bool stale_ = true;
};

}  // namespace

std::unique_ptr<Stepper> make_cpu_stepper(ParticleSystem system) {
  if (system.precision == ForcePrecision::double_adaptive) {
    return std::make_unique<CpuStepper<DoubleForces>>(std::move(system));
  }
  return std::make_unique<CpuStepper<FloatForces>>(std::move(system));
}

}  // namespace efield
