#pragma once

#include "kernels/maths.hpp"

namespace efield {

/// Elastic walls in x and y, which act only on particles inside the box. The default box is empty.
struct WallBox {
  double low_x = 1, low_y = 1, high_x = -1, high_y = -1;

  [[nodiscard]] EFIELD_SHARED bool holds(Double3 at) const {
    return at.x >= low_x && at.x <= high_x && at.y >= low_y && at.y <= high_y;
  }

  /// Moves a particle at constant acceleration, with any bounces on the way. The resulting velocity still
  /// lacks the second half kick, acceleration × time / 2.
  EFIELD_SHARED void drift(Double3& position, Double3& velocity, Double3 acceleration, double time) const {
    const Double3 from = position;
    velocity = velocity + 0.5 * time * acceleration;
    position = from + time * velocity;
    if (!holds(from)) return;
    bounce(from.x, position.x, velocity.x, acceleration.x, time, low_x, high_x);
    bounce(from.y, position.y, velocity.y, acceleration.y, time, low_y, high_y);
  }

 private:
  // Follows the parabola off the wall. Merely mirroring the end point would change the energy at every
  // bounce.
  static EFIELD_SHARED void bounce(double from, double& position, double& velocity, double acceleration,
                                   double time, double low, double high) {
    if (position >= low && position <= high) return;
    const double outwards = position > high ? 1 : -1;
    const double wall = position > high ? high : low;
    const double forwards = time < 0 ? -1 : 1;
    const double push = outwards * acceleration;
    const double approach = forwards * outwards * (velocity - 0.5 * time * acceleration);
    const double gap = outwards * (wall - from);
    const double impact = std::sqrt(std::fmax(0.0, approach * approach + 2 * push * gap));
    const double until_impact = approach > 0 ? 2 * gap / (approach + impact) : (impact - approach) / push;
    double since = std::fmax(0.0, std::fabs(time) - until_impact);
    if (push > 0) {
      const double hop = 2 * impact / push;
      since = hop > 0 ? since - hop * std::floor(since / hop) : 0;
    }
    // Only an almost force-free particle crosses the whole box in one step, and mirroring is right for it.
    const double laps = 0.5 * std::fmax(0.0, since * (impact - 0.5 * push * since)) / (high - low);
    const double phase = 2 * (laps - std::floor(laps));
    position =
        std::fmax(low, std::fmin(high, wall - outwards * (high - low) * (phase <= 1 ? phase : 2 - phase)));
    velocity =
        (phase <= 1 ? -1 : 1) * forwards * outwards * (impact - push * since) - 0.5 * time * acceleration;
  }
};

}  // namespace efield
