// Bodies as the viewing plane cuts them, in pixels.
#pragma once

#include "figure/draw/canvas.hpp"
#include "scene/body.hpp"

namespace efield {

using Paths = std::vector<std::vector<Point>>;

/// The body's sections. A closed one ends on its first point, and a ring that crosses the plane gives dots.
Paths outlines_of(const Canvas& canvas, const Body& body, ForceLaw law);

/// The part of the picture that a solid body fills.
std::vector<Quad> area_of(const Canvas& canvas, const Body& body, ForceLaw law);

/// The edges of a body that stands out of the plane, in an oblique projection that is flattened so that they
/// stay close to its section.
Paths depth_hints_of(const Canvas& canvas, const Body& body, ForceLaw law);

/// The sections by any slice, in its axes and not in pixels. They are cut from the body's mesh, so they are
/// less fine than those of the xy plane.
Paths sections_in_slice(const Body& body, ForceLaw law, const View& view);

}  // namespace efield
