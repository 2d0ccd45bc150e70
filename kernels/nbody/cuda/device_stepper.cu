#include "kernels/nbody/cuda/device_stepper.hpp"

#include <algorithm>

#include "kernels/nbody/fixed_step.hpp"

namespace efield::cuda {
namespace {

struct Coasting {
  const Particle* particles;
  int count, movers;
  FixedStep ahead;
  DeviceCharge* charges;
};

__global__ void coast_particles(const Coasting job) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= job.count) return;
  Particle particle = job.particles[i];
  if (i < job.movers) job.ahead.coast(particle);
  job.charges[particle.charge] = {{particle.position, particle.strength}, particle.sign};
}

}  // namespace

DeviceStepper::DeviceStepper(ParticleSystem system)
    : system_(std::move(system)), count_(static_cast<int>(system_.particles.size())) {
  particles_.assign(system_.particles, stream_);
  stream_.wait();
  system_.particles = std::vector<Particle>();
}

void DeviceStepper::move_pinned(std::size_t index, Double3 position) {
  stream_.upload<Double3>(&particles()[index].position, {&position, 1});
  stale_ = true;
}

std::span<const Particle> DeviceStepper::movers() {
  stream_.download(staging(), particles());
  return staging();
}

MoverDownload DeviceStepper::set_movers_aside() {
  stream_.duplicate<Particle>(set_aside_.reserve(system_.movers), {particles(), system_.movers});
  stream_.wait();
  return [this] {
    // In parts, so that the small downloads of a step do not queue behind all of it.
    constexpr std::size_t kPart = 16384;
    for (std::size_t done = 0; done < system_.movers; done += kPart) {
      download_stream_.download(staging().subspan(done, std::min(kPart, system_.movers - done)),
                                set_aside_.get() + done);
    }
    return std::span<const Particle>(staging());
  };
}

std::shared_ptr<const DeviceCharges> DeviceStepper::charges_on_device(double ahead) {
  // Allocating would stall the device, so arrays that no snapshot holds any more are used again.
  auto spare = std::ranges::find(snapshots_, 1, [](const auto& charges) { return charges.use_count(); });
  if (spare == snapshots_.end()) spare = snapshots_.insert(spare, std::make_shared<DeviceCharges>(count_));
  constexpr int kThreads = 128;
  stream_.launch(coast_particles, divide_up(count_, kThreads), kThreads,
                 {particles(), count_, static_cast<int>(system_.movers), {system_, ahead}, (*spare)->data()});
  stream_.wait();
  return *spare;
}

}  // namespace efield::cuda
