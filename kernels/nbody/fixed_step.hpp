#pragma once

#include "kernels/nbody/boris.hpp"
#include "kernels/nbody/stepper.hpp"

namespace efield {

/// One step of a particle of a system, on the host or the device: open(), the force sum, and close(). It is a
/// Boris step in applied fields, and plain leapfrog without them.
class FixedStep {
 public:
  FixedStep(const ParticleSystem& system, double length)
      : walls_(system.walls),
        applied_(system.applied.value_or(AppliedFields{})),
        has_applied_(system.applied.has_value()),
        damping_(system.damping),
        leapfrog_(make_step(length, damping_)),
        boris_(length, damping_) {}

  /// Moves the particle to the end of the step.
  EFIELD_SHARED void open(Particle& particle) const {
    if (leapfrog_.length == 0) return;
    has_applied_ ? step_in_applied_fields(particle) : kick_and_drift(particle, leapfrog_, walls_);
  }

  /// Completes the velocity, given the field of the other charges at the new position.
  EFIELD_SHARED void close(Particle& particle, Double3 field) const {
    if (!has_applied_) return final_kick(particle, field, leapfrog_);
    const LocalFields local = applied_.at(particle.position);
    const Double3 acceleration = particle.charge_to_mass * (field + local.electric.field) + local.gravity;
    particle.velocity = particle.velocity + boris_.kick_time() * (acceleration - particle.acceleration);
    particle.acceleration = acceleration;
  }

  /// Extrapolates the particle by this step at its present acceleration, for display between two steps.
  EFIELD_SHARED void coast(Particle& particle) const {
    has_applied_ ? open(particle) : extrapolate(particle, leapfrog_.length, damping_, walls_);
  }

 private:
  /// Takes the whole step at the present acceleration, which close() then corrects.
  EFIELD_SHARED void step_in_applied_fields(Particle& particle) const {
    const double length = boris_.length();
    const Double3 gyration = gyration_of(particle, applied_);
    const Double3 midway = boris_.first_kick(particle.velocity, particle.acceleration, gyration);
    const Double3 position = particle.position + length * midway;
    if (!walls_.holds(particle.position) || walls_.holds(position)) {
      particle.position = position;
      particle.velocity = boris_.second_kick(midway, particle.acceleration, gyration);
      return;
    }
    // A bounce follows a parabola, between two halves of the magnetic turn. Each part keeps the energy.
    Double3 velocity = leapfrog_.decay * turned(particle.velocity, 0.25 * length * gyration);
    walls_.drift(particle.position, velocity, particle.acceleration, length);
    velocity = leapfrog_.decay * (velocity + 0.5 * length * particle.acceleration);
    particle.velocity = turned(velocity, 0.25 * length * gyration);
  }

  /// Boris's rotation. The length of `axis` is the tangent of half the angle.
  static EFIELD_SHARED Double3 turned(Double3 velocity, Double3 axis) {
    return velocity + 2 / (1 + dot(axis, axis)) * cross(velocity + cross(velocity, axis), axis);
  }

  WallBox walls_;
  AppliedFields applied_;
  bool has_applied_;
  double damping_;
  Step leapfrog_;
  BorisStep boris_;
};

}  // namespace efield
