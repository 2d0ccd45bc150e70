// The time step, shared by the CPU and CUDA steppers: leapfrog in its kick-drift-kick form, with the
// reversible step-size control of Hairer and Söderlind (SIAM J. Sci. Comput. 26, 2005).
#pragma once

#include <cstdint>

#include "kernels/maths.hpp"
#include "kernels/nbody/wall_box.hpp"

namespace efield {

/// A charge as the steppers see it, in SI.
struct Particle {
  Double3 position, velocity, acceleration;
  double strength = 0;        ///< kq/ε; zero for a test charge.
  double charge_to_mass = 0;  ///< q/m; zero when pinned.
  double flyby_term = 0;      ///< A squared speed that shortens the step for a fast, barely deflected pass.
  std::uint32_t charge = 0;   ///< Its index in the scene.
  float sign = 0;             ///< The sign of q, for its marker.
};

/// A step of `length` seconds. Damping multiplies the velocity by `decay` in each half of the step.
struct Step {
  double length = 0, decay = 1;
};

EFIELD_SHARED Step make_step(double length, double damping) {
  return {length, damping == 0 ? 1.0 : std::exp(-0.5 * damping * length)};
}

/// The first half kick and the drift.
EFIELD_SHARED void kick_and_drift(Particle& particle, Step step, const WallBox& walls) {
  particle.velocity = step.decay * particle.velocity;
  walls.drift(particle.position, particle.velocity, particle.acceleration, step.length);
}

/// The second half kick, given the field at the new position.
EFIELD_SHARED void final_kick(Particle& particle, Double3 field, Step step) {
  particle.acceleration = particle.charge_to_mass * field;
  particle.velocity = step.decay * (particle.velocity + 0.5 * step.length * particle.acceleration);
}

/// Extrapolates a particle by less than a step, for display between two steps.
EFIELD_SHARED void extrapolate(Particle& particle, double time, double damping, const WallBox& walls) {
  const Double3 acceleration = particle.acceleration - damping * particle.velocity;
  walls.drift(particle.position, particle.velocity, acceleration, time);
  particle.velocity = particle.velocity + 0.5 * time * acceleration;
}

/// How fast the scene changes. A pair with s = (r² + a²)^-½ has the squared rate
/// ω² = (|k q₁q₂/μ| binding(s) + flyby terms) s², and the scene has the rate Q with Q⁴ = Σ ω⁴.
struct RateSums {
  double rate4 = 0;   ///< Q⁴
  double change = 0;  ///< d(Q⁴)/dt
};

/// The sums over all sources for one moving particle.
struct PairSums {
  Double3 field;
  Double3 gradient;  ///< The gradient of Q⁴ with respect to this particle's position.
  double rate4 = 0;
  double closest2 = HUGE_VAL;  ///< Squared distance to the nearest particle that it interacts with.
};

/// Chooses each step as accuracy / ρ, where ρ follows Q in a way that is symmetric in time.
struct StepControl {
  double accuracy = 1e-3;
  double least_rate = 1e-30;
  double density = 0;  ///< ρ; zero until the first forces are known.
  double growth = 0;   ///< d(ln Q)/dt

  [[nodiscard]] EFIELD_SHARED double next_step(double direction) const {
    return direction * accuracy / half_advanced(density, direction);
  }

  /// Updates ρ from the rate sums after a step in `direction` (±1).
  EFIELD_SHARED void follow(RateSums now, double direction) {
    const double midway = half_advanced(density, direction);
    const double rate = measure(now);
    density = half_advanced(midway, direction);
    // ρ tracks Q closely unless Q jumps, as when it first rises from `least_rate`. Then ρ is reset.
    if (density < 0.5 * rate || density > 2 * rate) density = rate;
  }

  EFIELD_SHARED void restart(RateSums now) { density = measure(now); }

 private:
  [[nodiscard]] EFIELD_SHARED double half_advanced(double rho, double direction) const {
    return rho + clamp_magnitude(0.5 * direction * accuracy * growth, 0.5 * rho);
  }

  EFIELD_SHARED double measure(RateSums now) {
    const double rate4 = now.rate4 + least_rate * least_rate * least_rate * least_rate;
    growth = 0.25 * now.change / rate4;
    return std::sqrt(std::sqrt(rate4));
  }
};

/// Asks for up to `max_steps` steps of length `step`. If that is zero the steps are adaptive, and stop
/// before the one that would pass `span`. A negative length or span runs backwards.
struct StepRequest {
  double step = 0;
  double span = 0;
  std::int64_t max_steps = 0;

  [[nodiscard]] EFIELD_SHARED bool adaptive() const { return step == 0; }
  [[nodiscard]] EFIELD_SHARED double direction() const { return span < 0 ? -1.0 : 1.0; }

  /// The length of the next step, given the `steps` and time `elapsed` so far; zero if the request is
  /// complete.
  [[nodiscard]] EFIELD_SHARED double next(const StepControl& control, std::int64_t steps,
                                          double elapsed) const {
    if (steps >= max_steps) return 0;
    if (!adaptive()) return step;
    const double length = control.next_step(direction());
    return std::fabs(elapsed + length) <= std::fabs(span) ? length : 0;
  }
};

/// The least squared distance and greatest squared speed over all steps, including those between frames.
struct Extremes {
  double closest2 = HUGE_VAL;
  double fastest2 = 0;

  EFIELD_SHARED void include(Extremes other) {
    closest2 = std::fmin(closest2, other.closest2);
    fastest2 = std::fmax(fastest2, other.fastest2);
  }
};

/// Adds a particle's share to the scene's totals, once its step is closed.
EFIELD_SHARED void tally(const Particle& particle, const PairSums& sums, RateSums& rates,
                         Extremes& extremes) {
  rates.rate4 += sums.rate4;
  rates.change += dot(sums.gradient, particle.velocity);
  extremes.include({sums.closest2, dot(particle.velocity, particle.velocity)});
}

/// A source for the single-precision force sum.
struct alignas(16) PackedSource {
  float x, y, z, strength;
};

/// Units in which r⁻³ fits a float at any physical scale.
struct FloatUnits {
  Double3 origin;
  double per_length = 1, per_strength = 1;
  double field = 1;  ///< One unit of field in V/m.
  float radius2 = 1;
  ForceLaw law = ForceLaw::point;

  [[nodiscard]] EFIELD_SHARED PackedSource pack(const Particle& particle) const {
    constexpr double kFurthest = 1e18;  // the sum of three such squares still fits in a float
    const Double3 at = per_length * project_for_law(law, particle.position - origin);
    return {static_cast<float>(clamp_magnitude(at.x, kFurthest)),
            static_cast<float>(clamp_magnitude(at.y, kFurthest)),
            static_cast<float>(clamp_magnitude(at.z, kFurthest)),
            static_cast<float>(per_strength * particle.strength)};
  }
};

}  // namespace efield
