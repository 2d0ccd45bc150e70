#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "kernels/applied_fields.hpp"
#include "kernels/nbody/leapfrog.hpp"
#include "kernels/sources.hpp"
#include "kernels/tuning.hpp"

namespace efield {

enum class ForcePrecision {
  double_adaptive,  ///< Double-precision forces; steps may be adaptive.
  single_fixed,     ///< Single-precision forces on double-precision state; fixed steps only.
};

struct ParticleSystem {
  std::vector<Particle> particles;  ///< The moving ones first.
  std::size_t movers = 0;
  double radius = 1;
  ForceLaw law = ForceLaw::point;
  double damping = 0;
  WallBox walls;
  std::optional<AppliedFields> applied;  ///< Only the multipole steppers apply these.
  ForcePrecision precision = ForcePrecision::double_adaptive;
  StepControl control;
  FloatUnits units;

  [[nodiscard]] std::uint64_t pairs() const { return std::uint64_t{movers} * particles.size(); }
};

struct StepProgress {
  std::int64_t steps = 0;
  double elapsed = 0;
  Extremes extremes;  ///< Tracked with double-precision forces only.
  KernelReport report;
  /// Set if the stepper has broken off to free its thread, to the share of the next step that is done.
  std::optional<double> unfinished;
};

/// Fetches a copy of the moving particles from the device.
using MoverDownload = std::function<std::span<const Particle>()>;

/// Moves one ParticleSystem. One thread at a time may use it.
class Stepper {
 public:
  virtual ~Stepper() = default;

  /// Takes the requested steps; with none, it only brings the accelerations up to date.
  /// After a stop the state may be in mid-step, and the stepper must be discarded.
  virtual StepProgress advance(const StepRequest& request, const std::stop_token& stop) = 0;

  /// Puts a pinned particle somewhere else.
  virtual void move_pinned(std::size_t index, Double3 position) = 0;

  /// The moving particles after the last advance(). Valid until the next call.
  virtual std::span<const Particle> movers() = 0;

  [[nodiscard]] virtual bool is_on_device() const { return false; }

  /// All particles, extrapolated by `ahead` seconds, in device memory, so that the field kernel and OpenGL
  /// can read them without a copy through the host. Null on the CPU.
  virtual std::shared_ptr<const cuda::DeviceCharges> charges_on_device(double /*ahead*/) { return nullptr; }

  /// Copies movers() within the device, so that another thread can fetch them while the steps go on. That
  /// thread must be done with them before this or movers() is called again. Empty on the CPU.
  virtual MoverDownload set_movers_aside() { return {}; }
};

}  // namespace efield
