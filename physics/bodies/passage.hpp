// Where the surface of one body runs, relative to another body.
#pragma once

#include <vector>

#include "scene/body.hpp"

namespace efield {

/// Some hundreds of points that cover a shape's surface, its corners and rims among them. For a plane, its
/// centre.
std::vector<glm::dvec3> surface_points(const Shape& shape);

/// Where the surface of one body goes. Points within `tolerance` of the other's surface count for nothing.
/// Flat shapes, balls and planes are tested exactly, and other pairs at their surface_points().
struct Passage {
  bool inside = false, outside = false;  ///< Of the other's outer surface.
  bool in_material = false, in_the_open = false;

  Passage(const Body& of, const Body& through, ForceLaw law, double tolerance);

  /// Whether it passes through the other's surface.
  [[nodiscard]] bool crosses() const { return (inside && outside) || (in_material && in_the_open); }
};

/// The least distance between two surfaces.
double gap_between(const Shape& a, const Shape& b);

}  // namespace efield
