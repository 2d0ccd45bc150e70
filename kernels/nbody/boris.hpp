// The two half kicks of a leapfrog step, with a magnetic field and a drag. first_kick(), a drift and
// second_kick() make up one Boris step, with positions and velocities at the same times. The two kicks are
// time reversals of each other.
#pragma once

#include <cmath>

#include "kernels/applied_fields.hpp"
#include "kernels/nbody/leapfrog.hpp"

namespace efield {

class BorisStep {
 public:
  BorisStep(double length, double damping)
      : length_(length),
        decay_(std::exp(-0.5 * damping * length)),
        kick_time_(damping == 0 ? 0.5 * length : -std::expm1(-0.5 * damping * length) / damping) {}

  [[nodiscard]] EFIELD_SHARED double length() const { return length_; }
  [[nodiscard]] EFIELD_SHARED double kick_time() const { return kick_time_; }

  /// Applies the magnetic part of the opening half kick to a velocity. `gyration` is qB/m.
  [[nodiscard]] EFIELD_SHARED Double3 magnetic_kick(Double3 velocity, Double3 gyration) const {
    const Double3 turn = kick_time_ * gyration;
    return 1 / (1 + dot(turn, turn)) * (velocity + cross(velocity, turn) + dot(velocity, turn) * turn);
  }

  [[nodiscard]] EFIELD_SHARED Double3 first_kick(Double3 velocity, Double3 acceleration,
                                                 Double3 gyration) const {
    return magnetic_kick(decay_ * velocity + kick_time_ * acceleration, gyration);
  }

  [[nodiscard]] EFIELD_SHARED Double3 second_kick(Double3 velocity, Double3 acceleration,
                                                  Double3 gyration) const {
    return decay_ * velocity + kick_time_ * (acceleration + cross(velocity, gyration));
  }

 private:
  double length_, decay_;
  double kick_time_;  ///< The velocity that unit acceleration adds in half a step. Exact for any drag.
};

/// qB/m at the particle's position.
EFIELD_SHARED Double3 gyration_of(const Particle& particle, const AppliedFields& applied) {
  return particle.charge_to_mass * applied.at(particle.position).magnetic;
}

}  // namespace efield
