// How much of a spread-out charge lies inside a Gauss surface.
#pragma once

#include <functional>

#include "kernels/shapes/extended_source.hpp"
#include "physics/measure/gauss/gauss_surface.hpp"

namespace efield {

/// The fraction of a ring, a disc, a cylinder, or a source on a trapezoid.
double share_inside(const ExtendedSource& source, const GaussSurface& surface);

/// The fraction of a uniform ball or, under the line law, rod. `middle` is an offset from the surface's
/// centre.
double share_of_ball(const GaussSurface& surface, glm::dvec3 middle, double radius);

/// The integral of a density over the part of a sheet's plane that is inside. Under the line law it is that
/// of one metre along z. `tolerance` is an error of the integral.
double integral_inside(const ExtendedSource& sheet, const GaussSurface& surface, double tolerance,
                       const std::function<double(Double3)>& density);

}  // namespace efield
