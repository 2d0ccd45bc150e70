// Default values for the settings that a scene file leaves out.
#pragma once

#include "scene/scene.hpp"

namespace efield {

/// The bounding box of the charges, and of the bodies projected onto z = 0. A point at the origin if there
/// are none.
Bounds bounds_of(const World& world);

/// A view centred on the scene, in the plane of the charges' mean z. Its height is 1.5 times the scene's
/// largest extent, or 4 m if that is zero.
View fitted_view(const World& world);

/// Whether two charges other than test charges are closer than the radius. Takes N log N time.
bool has_overlap(const World& world);

/// The smaller of 1/400 of the view's height and a quarter of the least distance between charges.
double default_radius(const World& world, const View& view);

/// The radius, or a much smaller one if it would fill over 2% of the distance between two conductors. A
/// charge lands one radius short of a surface.
double radius_to_suit_gaps(const World& world, double radius);

}  // namespace efield
