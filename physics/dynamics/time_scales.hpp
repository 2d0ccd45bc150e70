#pragma once

#include "scene/scene.hpp"

namespace efield {

/// Whether the world has bodies, regions or links, which only a ConstrainedStepper knows.
inline bool has_bodies_or_links(const World& world) {
  return !world.bodies.empty() || !world.regions.empty() || !world.links.empty();
}

/// The same, or whether it has uniform fields. All pairs then need a ConstrainedStepper.
inline bool is_constrained(const World& world) {
  return has_bodies_or_links(world) || world.uniform != Uniform{};
}

/// Rough bounds on the speeds and rates that bodies, links and uniform fields cause, for choosing time steps.
class TimeScaleEstimate {
 public:
  /// `world` must outlive this object.
  explicit TimeScaleEstimate(const World& world);

  /// The squared speed that a charge may reach within the scene.
  [[nodiscard]] double speed2(const Charge& charge) const;
  /// The highest rate among gyration, the swing of a link, and a flight between walls or across a region, in
  /// radians a second.
  [[nodiscard]] double steady_rate() const;

 private:
  const World& world_;
  double extent_ = 0;
  double voltage_ = 0;  ///< An estimate of the potential difference across the scene.
};

}  // namespace efield
