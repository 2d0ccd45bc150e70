// Segments, rings, conductors and links in the picture.
#pragma once

#include "figure/draw/canvas.hpp"
#include "physics/boundary/surface_charge.hpp"

namespace efield {

/// The body's outlines in pixels. A sphere appears as its section in the viewing plane.
std::vector<std::vector<Point>> outlines_of(const Canvas& canvas, const Body& body, ForceLaw law);

void draw_bodies(Canvas& canvas, const SolvedWorld& solved);
/// Tints each face by its charge density, and draws one + or − sign per `each` of strength.
void draw_surface_charge(Canvas& canvas, const World& world, std::span<const Face> faces,
                         std::optional<double> each);
void label_bodies(Canvas& canvas, const SolvedWorld& solved);
void draw_links(Canvas& canvas, const World& world);

}  // namespace efield
