#pragma once

#include "figure/instruments/grip.hpp"
#include "scene/instrument.hpp"

namespace efield {

/// Draws a text, an arrow, a dimension line or an angle mark, whose points in space are given.
void draw_annotation(GripPainter& painter, const Instrument& annotation, std::span<const glm::dvec3> points);

/// The arc that marks the angle between two vectors, neither of which may be zero.
std::vector<Point> arc_between(const Canvas& canvas, glm::dvec3 vertex, glm::dvec3 first, glm::dvec3 second);

/// What a dimension line or an angle mark measures, with its unit. Empty for other annotations.
std::string measured_by(const Instrument& annotation, std::span<const glm::dvec3> points);

}  // namespace efield
