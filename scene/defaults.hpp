// What a scene gets for the values that its file leaves out.
#pragma once

#include "scene/scene.hpp"

namespace efield {

/// Around the charges, and the bodies as the flat view shows them. A point at the origin if there are none.
Bounds bounds_of(const World& world);

/// 1.5 times the largest extent, or 4 m without one, in the plane through the charges' mean.
View fitted_view(const World& world);

/// Whether two charges other than test charges are closer than the radius. Takes N log N time.
bool has_overlap(const World& world);

/// The smaller of 1/400 of the view's height and a quarter of the least distance.
double default_radius(const World& world, const View& view);

}  // namespace efield
