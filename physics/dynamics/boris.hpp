// Leapfrog's two half kicks with a magnetic field along z and a drag. Together with the drift between them
// they are Boris's step, with positions and velocities at the same times. Each undoes the other in reversed
// time.
#pragma once

#include <cmath>

#include "kernels/maths.hpp"

namespace efield {

class BorisStep {
 public:
  BorisStep(double length, double damping)
      : length_(length),
        decay_(std::exp(-0.5 * damping * length)),
        reach_(damping == 0 ? 0.5 * length : -std::expm1(-0.5 * damping * length) / damping) {}

  [[nodiscard]] double length() const { return length_; }

  /// `gyration` is qB/m.
  static Double3 magnetic_acceleration(Double3 velocity, double gyration) {
    return {gyration * velocity.y, -gyration * velocity.x, 0};
  }

  /// The velocity during the drift that comes of this one before it, when no other force acts.
  [[nodiscard]] Double3 turned(Double3 velocity, double gyration) const {
    const double turn = reach_ * gyration, shrink = 1 / (1 + turn * turn);
    return {shrink * (velocity.x + turn * velocity.y), shrink * (velocity.y - turn * velocity.x), velocity.z};
  }

  [[nodiscard]] Double3 opened(Double3 velocity, Double3 acceleration, double gyration) const {
    return turned(decay_ * velocity + reach_ * acceleration, gyration);
  }

  [[nodiscard]] Double3 closed(Double3 velocity, Double3 acceleration, double gyration) const {
    return decay_ * velocity + reach_ * (acceleration + magnetic_acceleration(velocity, gyration));
  }

 private:
  double length_, decay_;
  double reach_;  ///< The velocity that a unit of acceleration adds in half a step. It is exact at any drag.
};

}  // namespace efield
