#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "kernels/cuda/device_charges.hpp"
#include "kernels/nbody/stepper.hpp"

namespace efield::cuda {

/// What the CUDA steppers share: the particles in device memory, and the ways in which they leave it.
class DeviceStepper : public Stepper {
 public:
  void move_pinned(std::size_t index, Double3 position) final;
  std::span<const Particle> movers() final;
  [[nodiscard]] bool is_on_device() const final { return true; }
  std::shared_ptr<const DeviceCharges> charges_on_device(double ahead) final;
  MoverDownload set_movers_aside() final;

 protected:
  explicit DeviceStepper(ParticleSystem system);

  /// Its particles are gone to the device.
  [[nodiscard]] const ParticleSystem& system() const { return system_; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] Particle* particles() const { return particles_.get(); }
  [[nodiscard]] const Stream& stream() const { return stream_; }
  /// Host memory for the movers, which movers() overwrites.
  [[nodiscard]] std::span<Particle> staging() const { return downloaded_.span(); }
  /// Whether the accelerations are out of date. The caller must then renew them.
  bool take_stale() { return std::exchange(stale_, false); }

 private:
  ParticleSystem system_;
  int count_;
  bool stale_ = true;
  Stream stream_, download_stream_;
  PinnedArray<Particle> downloaded_{system_.movers};
  DeviceArray<Particle> particles_, set_aside_;
  std::vector<std::shared_ptr<DeviceCharges>> snapshots_;
};

}  // namespace efield::cuda
