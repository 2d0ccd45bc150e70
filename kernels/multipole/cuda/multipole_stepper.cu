#include "kernels/multipole/cuda/multipole_stepper.hpp"

#include "kernels/multipole/cuda/device_sum.hpp"
#include "kernels/multipole/cuda/warp.cuh"
#include "kernels/nbody/cuda/device_stepper.hpp"
#include "kernels/nbody/fixed_step.hpp"
#include "platform/stopwatch.hpp"

namespace efield::multipole {
namespace {

struct StepJob {
  FixedStep step;
  Particle* particles;
  int count, movers;
  PointSource* sources;
  TreeFrame frame;
  const FloatSample* results;
};

__global__ void open_step(const StepJob job) {
  const int i = thread_in_grid();
  if (i >= job.count) return;
  Particle particle = job.particles[i];
  if (i < job.movers) {
    job.step.open(particle);
    job.particles[i].position = particle.position, job.particles[i].velocity = particle.velocity;
  }
  job.sources[i] = {particle.position, particle.strength};
}

__global__ void close_step(const StepJob job) {
  const int i = thread_in_grid();
  if (i >= job.movers) return;
  Particle particle = job.particles[i];
  job.step.close(particle, job.frame.field_of(job.results[i]));
  job.particles[i].velocity = particle.velocity, job.particles[i].acceleration = particle.acceleration;
}

class MultipoleStepper final : public cuda::DeviceStepper {
 public:
  explicit MultipoleStepper(ParticleSystem initial) : DeviceStepper(std::move(initial)) {}

  StepProgress advance(const StepRequest& request, const std::stop_token& stop) override {
    const Stopwatch watch;
    StepProgress progress;
    if (system().movers == 0) return progress;
    const bool refresh = take_stale();
    if (refresh) take_step(0, stop);
    for (; progress.steps < request.max_steps && !stop.stop_requested(); ++progress.steps) {
      take_step(request.step, stop);
      progress.elapsed += request.step;
    }
    stream().wait();
    progress.report = DeviceSum::describe(geometry_);
    progress.report.seconds = watch.seconds();
    progress.report.pairs =
        static_cast<double>((progress.steps + (refresh ? 1 : 0)) * system().movers) * count();
    progress.report.fast = true;
    return progress;
  }

 private:
  void take_step(double length, const std::stop_token& stop) {
    StepJob job{{system(), length},        particles(), count(), static_cast<int>(system().movers),
                sources_.reserve(count()), {},          nullptr};
    stream().launch(open_step, divide_up(job.count, kBlockSize), kBlockSize, job);
    const Tree& tree = sum_.sum({job.sources, static_cast<std::size_t>(job.count)}, system().radius,
                                system().law, Output::fields, stream(), stop);
    job.frame = tree.frame, job.results = tree.results;
    geometry_ = tree.frame.geometry;
    stream().launch(close_step, divide_up(job.movers, kBlockSize), kBlockSize, job);
  }

  cuda::DeviceArray<PointSource> sources_;
  DeviceSum sum_;
  Geometry geometry_ = Geometry::space;
};

}  // namespace

std::unique_ptr<Stepper> make_cuda_stepper(ParticleSystem system) {
  return std::make_unique<MultipoleStepper>(std::move(system));
}

}  // namespace efield::multipole
