// Segments, rings, conductors and links in the picture.
#pragma once

#include "figure/draw/canvas.hpp"
#include "physics/boundary/surface_charge.hpp"

namespace efield {

/// Its outlines in pixels. A sphere shows as the viewing plane cuts it.
std::vector<std::vector<Point>> outlines_of(const Canvas& canvas, const Body& body, ForceLaw law);

void draw_bodies(Canvas& canvas, const SolvedWorld& solved);
/// Tints each face by its density of charge, and gives it a sign for every `each` of strength.
void draw_surface_charge(Canvas& canvas, const World& world, std::span<const Face> faces,
                         std::optional<double> each);
void label_bodies(Canvas& canvas, const SolvedWorld& solved);
void draw_links(Canvas& canvas, const World& world);

}  // namespace efield
