#pragma once

#include <span>
#include <vector>

#include "physics/dynamics/boris.hpp"
#include "physics/dynamics/particle_system.hpp"

namespace efield {

/// Keeps linked particles at their distances, by Andersen's RATTLE, which is reversible like the step that it
/// corrects. Positions and lengths are those that the law feels.
class LinkConstraints {
 public:
  LinkConstraints(const World& world, const WorldParticles& particles);

  /// Takes the present distances as those to keep.
  void measure(std::span<const Particle> particles);
  /// The particle no longer yields.
  void pin(std::size_t particle) { inverse_masses_[particle] = 0; }

  /// Changes the velocities for a drift so that it ends at the right distances. Throws InputError if it
  /// cannot.
  void aim(std::span<Particle> particles, const BorisStep& step, const AppliedFields& applied) const;
  /// Removes what would stretch a link from the velocities, or from the accelerations.
  void hold_velocities(std::span<Particle> particles) const;
  void hold_accelerations(std::span<Particle> particles) const;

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
  void hold(std::span<Particle> particles, Double3 Particle::* member) const;

  ForceLaw law_;
  std::vector<Bar> bars_;
  std::vector<double> inverse_masses_;
};

}  // namespace efield
