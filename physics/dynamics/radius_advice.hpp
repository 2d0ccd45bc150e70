#pragma once

#include <optional>
#include <string>

#include "scene/scene.hpp"

namespace efield {

/// A larger radius with which a run would take far fewer steps.
struct RadiusAdvice {
  double present = 0, better = 0;
  double speed_up = 1;

  /// A clause that names the radius as the reason why a run is slow.
  [[nodiscard]] std::string reason() const;
};

/// None unless the charges' radius makes the automatic step at least ten times shorter than it need be. That
/// is so in a large scene whose radius is far below its spacing, and in a small one while charges overlap.
std::optional<RadiusAdvice> advise_on_radius(const World& world);

}  // namespace efield
