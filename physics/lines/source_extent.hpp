#pragma once

#include "physics/conversions.hpp"

namespace efield {

/// The size of the sources, as seen from a plane.
struct SourceExtent {
  glm::dvec2 centre{0};
  double depth = 0;  ///< The furthest that a source lies from the plane.
  double size = 0;
  double largest_coordinate = 0;
  double net = 0, gross = 0;

  SourceExtent(const Sources& sources, double plane);
};

/// The height of the viewing plane.
double plane_of(const Sources& sources, const Viewport& viewport);

/// The strength of the field far from all charges: that of the applied field and of charged planes.
double field_at_infinity(const Sources& sources);

/// The circle around all sources and the view, beyond which lines do not come back.
Circle escape_circle(const Sources& sources, const Viewport& viewport);

}  // namespace efield
