// Draws lines and arrows in space.
#pragma once

#include <array>
#include <span>

#include "figure/space/depth_canvas.hpp"

namespace efield {

enum class CurveLook {
  plain,
  field_line,  ///< With a halo that parts it from lines behind. It fades with depth, and beyond the region.
  tube,        ///< Lit like a wire.
};

/// Points may be any distance apart. In a landscape, the curve is laid onto the relief and ends at its edge.
void draw_curve(DepthCanvas& space, std::span<const glm::dvec3> points, const Pen& pen,
                CurveLook look = CurveLook::plain);
inline void draw_straight(DepthCanvas& space, glm::dvec3 from, glm::dvec3 to, const Pen& pen,
                          CurveLook look = CurveLook::plain) {
  draw_curve(space, std::array{from, to}, pen, look);
}

/// How strongly a field line shows at a point, from 0 to 1.
double presence_at(const DepthCanvas& space, glm::dvec3 point);

/// A lit cone. Its points must have been through Projection::placed().
void draw_cone(DepthCanvas& space, glm::dvec3 base, glm::dvec3 tip, Colour colour);
/// A tube that ends in a cone.
void draw_solid_arrow(DepthCanvas& space, glm::dvec3 from, glm::dvec3 to, const Pen& pen);

}  // namespace efield
