#pragma once

#include "scene/scene.hpp"

namespace efield {

/// Whether anything but the other charges, the walls and the drag acts on a charge.
inline bool is_constrained(const World& world) {
  return !world.bodies.empty() || !world.links.empty() || world.uniform != Uniform{};
}

/// Rough bounds on what bodies, links and uniform fields do to the motion, for choosing its steps.
class TimeScaleEstimate {
 public:
  /// `world` must outlive it.
  explicit TimeScaleEstimate(const World& world);

  /// The squared speed that a charge may reach within the scene.
  [[nodiscard]] double speed2(const Charge& charge) const;
  /// The quickest of gyration, the swing of a link and a fall between walls, in radians a second.
  [[nodiscard]] double steady_rate() const;

 private:
  const World& world_;
  double extent_ = 0;
  double voltage_ = 0;  ///< Across the scene.
};

}  // namespace efield
