#pragma once

#include <span>
#include <vector>

#include "physics/dynamics/boris.hpp"
#include "physics/dynamics/particle_system.hpp"

namespace efield {

/// Keeps linked particles at fixed distances with Andersen's RATTLE, which is time-reversible like the step
/// that it corrects. Positions and lengths are projected for the force law: the line law ignores z.
class LinkConstraints {
 public:
  LinkConstraints(const World& world, const WorldParticles& particles);

  /// Sets each link's length to the present distance between its ends.
  void reset_lengths(std::span<const Particle> particles);
  /// Makes the particle immovable by the links.
  void pin(std::size_t particle) { inverse_masses_[particle] = 0; }

  /// Corrects the velocities so that the coming drift ends with every link at its length. Throws InputError
  /// if the iteration does not converge.
  void constrain_drift(std::span<Particle> particles, const BorisStep& step,
                       const AppliedFields& applied) const;
  /// Remove the components of the velocities, or of the accelerations, that would stretch a link.
  void project_velocities(std::span<Particle> particles) const;
  void project_accelerations(std::span<Particle> particles) const;

 private:
  struct Bar {
    std::size_t a, b;
    double length2 = 0;
  };

  [[nodiscard]] Double3 across(const Bar& bar, std::span<const Particle> particles,
                               Double3 Particle::* member) const {
    return project_for_law(law_, particles[bar.a].*member - particles[bar.b].*member);
  }
  template <class Correct>
  double relax(const Correct& correct) const;
  void project(std::span<Particle> particles, Double3 Particle::* member) const;

  ForceLaw law_;
  std::vector<Bar> bars_;
  std::vector<double> inverse_masses_;
};

}  // namespace efield
