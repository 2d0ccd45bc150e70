#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/bodies/regions.hpp"
#include "physics/dynamics/constraints/linkage.hpp"
#include "physics/dynamics/landing.hpp"

namespace efield {

/// The free charges of a world, with the links, walls and conductors that constrain them. It is given their
/// accelerations by the electric field and gravity, and adds the magnetic force, the regions' fields and the
/// drag itself.
///
/// A leapfrog step is advance(), then set_accelerations() for the new positions.
class MovingCharges {
 public:
  /// `world` must outlive this object and its copies. A charge that hops on a wall in less time than one
  /// step, and less than `shortest_hop`, comes to rest on it. Throws InputError if a link has no length.
  MovingCharges(const World& world, const WorldParticles& particles, double shortest_hop);

  /// Takes a step at the present accelerations.
  void advance(const BorisStep& step);
  /// Corrects the closing kick of `step` to these accelerations, which the next step then starts with.
  void set_accelerations(std::span<const Double3> accelerations, const BorisStep& step);
  /// A copy that is `delay` seconds ahead, which should be less than a step.
  [[nodiscard]] MovingCharges after(double delay) const;
  /// The links to the pinned particle take their lengths from its new place.
  void move_pinned(std::size_t index, Double3 position);

  [[nodiscard]] std::span<const Particle> particles() const { return particles_; }
  [[nodiscard]] bool has_landed(std::size_t index) const { return states_[index] == State::landed; }
  [[nodiscard]] const Landings& landings() const { return landings_; }
  /// The sum of the steps so far.
  [[nodiscard]] double time() const { return time_; }

 private:
  enum class State : char { unlinked, linked, landed };

  void advance_unlinked(std::size_t index, const BorisStep& step);
  void advance_linked(Linkage& linkage, const BorisStep& step);
  /// Divides the step wherever a member crosses the edge of a region.
  void step_through_regions(Linkage& linkage, const BorisStep& step) const;
  void step_within_walls(Linkage& linkage, const BorisStep& step) const;
  void move_to(std::size_t index, Double3 position, Double3 velocity, const BorisStep& step);
  void project_velocities();

  const World* world_;
  AppliedFields applied_;
  std::shared_ptr<const RegionEdges> edges_;  ///< Null without regions.
  WallBox walls_;
  double shortest_hop_;
  std::vector<Particle> particles_;
  std::vector<State> states_;
  std::vector<Linkage> linkages_;
  Landings landings_;
  double time_ = 0;
};

}  // namespace efield
