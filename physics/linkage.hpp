#pragma once

#include <span>
#include <vector>

#include "physics/body_system.hpp"
#include "physics/boris.hpp"

namespace efield {

/// Keeps linked bodies at their distances, by Andersen's RATTLE, which is reversible like the step that it
/// corrects. Positions and lengths are those that the law feels.
class Linkage {
 public:
  Linkage(const World& world, const WorldBodies& bodies);

  /// Takes the present distances as those to keep.
  void measure(std::span<const Body> bodies);
  /// The body no longer yields.
  void pin(std::size_t body) { inverse_masses_[body] = 0; }

  /// Changes the velocities for a drift so that it ends at the right distances. Throws InputError if it
  /// cannot.
  void aim(std::span<Body> bodies, const BorisStep& step, double bz) const;
  /// Removes what would stretch a link from the velocities, or from the accelerations.
  void hold_velocities(std::span<Body> bodies) const;
  void hold_accelerations(std::span<Body> bodies) const;

 private:
  struct Bar {
    std::size_t a, b;
    double length2 = 0;
  };

  [[nodiscard]] Double3 across(const Bar& bar, std::span<const Body> bodies, Double3 Body::* member) const {
    return felt(law_, bodies[bar.a].*member - bodies[bar.b].*member);
  }
  template <class Correct>
  double relax(const Correct& correct) const;
  void hold(std::span<Body> bodies, Double3 Body::* member) const;

  ForceLaw law_;
  std::vector<Bar> bars_;
  std::vector<double> inverse_masses_;
};

}  // namespace efield
