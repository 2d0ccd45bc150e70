#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernels/nbody/boris.hpp"
#include "physics/dynamics/constraints/link_matrix.hpp"
#include "physics/dynamics/particle_system.hpp"

namespace efield {

/// Particles that links join, directly or through other free particles, and the pinned ones that they hang
/// from. It keeps the links' lengths with Andersen's RATTLE, which is time-reversible like the step that it
/// corrects. The line law ignores z in a length. Copies share a matrix, so they must stay on one thread.
class Linkage {
 public:
  struct Member {
    std::size_t particle = 0;  ///< Its index in the ParticleSystem.
    double inverse_mass = 0;   ///< Zero if it is pinned.
    Double3 position, velocity, acceleration;
    Double3 gyration;  ///< qB/m
    /// Along each axis, ±1 if a wall on that side holds it still, and otherwise 0.
    Double3 contact;
    /// The velocity that those walls took from it in the last step.
    Double3 absorbed;
  };

  /// The bars get the lengths that they have now. Without any, it is a lone particle.
  Linkage(std::vector<Member> all_members, std::vector<Bar> bars, ForceLaw law);

  /// Sets each bar's length to the present distance between its ends.
  void reset_lengths();
  /// Takes a step at the members' present accelerations, and ends with every bar at its length. The
  /// velocities still need project_velocities(). Throws InputError if the step is too long for the bars.
  void step(const BorisStep& step);
  /// Removes the part of the velocities that would stretch a bar or move a member that a wall holds. This is
  /// an orthogonal projection in the metric of the kinetic energy.
  void project_velocities();

  std::vector<Member> members;

 private:
  void factorise();
  template <class Residual, class Respond>
  double relax(const Residual& residual, const Respond& respond);
  [[nodiscard]] Double3 relative_velocity(const Bar& bar) const {
    return project_for_law(law_, members[bar.a].velocity - members[bar.b].velocity);
  }

  ForceLaw law_;
  std::vector<Bar> bars_;
  std::shared_ptr<LinkMatrix> matrix_;
  std::vector<Double3> mobilities_;
  std::vector<double> impulses_;
};

inline Linkage::Member member_for(std::size_t index, const Particle& particle, double inverse_mass,
                                  const AppliedFields& applied) {
  return {index,
          inverse_mass,
          particle.position,
          particle.velocity,
          particle.acceleration,
          gyration_of(particle, applied)};
}

/// The world's linkages. Throws InputError if a link has no length.
std::vector<Linkage> linkages_of(const World& world, const WorldParticles& particles);

}  // namespace efield
