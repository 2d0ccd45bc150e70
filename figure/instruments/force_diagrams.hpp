#pragma once

#include "figure/instruments/grip.hpp"
#include "physics/measure/free_body.hpp"

namespace efield {

/// One of the forces on a charge, with its name in the notation of typeset().
struct NamedForce {
  enum class Kind { electric, magnetic, weight, drag, link };
  Kind kind;
  std::string name;
  glm::dvec3 newtons;
};

/// Those that are not zero.
std::vector<NamedForce> parts_of(const FreeBody& forces);
/// Zero if the parts cancel to within rounding.
glm::dvec3 significant_net(const FreeBody& forces);

/// The size of the largest of its forces and their sum.
double largest_force(const FreeBody& forces);

/// A labelled arrow for each force and for their sum, of kForceArrowLength for `scale` newtons. With
/// `is_moving`, a dashed one shows the velocity's direction.
void draw_free_body(GripPainter& painter, const FreeBody& forces, Point at, double scale, bool is_moving);
/// The vertical and the angle of a thread, or the arrow of a pair's dipole moment.
void draw_link_reading(GripPainter& painter, const LinkReading& reading, const Charge& first,
                       const Charge& second);

}  // namespace efield
