// The outlines of the surfaces whose flux is measured.
#pragma once

#include "figure/instruments/grip.hpp"
#include "kernels/force_law.hpp"
#include "scene/instrument.hpp"

namespace efield {

// Each returns the point beside which the reading goes.

Point draw_gauss_sphere(GripPainter& painter, glm::dvec3 centre, double radius);
Point draw_gauss_box(GripPainter& painter, glm::dvec3 from, glm::dvec3 to);
Point draw_gauss_cylinder(GripPainter& painter, glm::dvec3 from, glm::dvec3 to, double radius, ForceLaw law);
Point draw_gauss_outline(GripPainter& painter, std::span<const glm::dvec3> corners,
                         std::optional<double> depth);
Point draw_open_surface(GripPainter& painter, glm::dvec3 from, glm::dvec3 to, std::optional<double> depth,
                        ForceLaw law);

}  // namespace efield
