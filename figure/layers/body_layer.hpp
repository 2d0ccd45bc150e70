// Segments, rings, conductors and links in the picture.
#pragma once

#include "figure/draw/canvas.hpp"
#include "physics/solved_world.hpp"

namespace efield {

/// The body's outlines in pixels. A sphere appears as its section in the viewing plane.
std::vector<std::vector<Point>> outlines_of(const Canvas& canvas, const Body& body, ForceLaw law);

inline constexpr double kSignRadius = 6;
/// A small + or − for the charge on a body.
void draw_sign(Canvas& canvas, Point at, bool positive);

void draw_bodies(Canvas& canvas, const SolvedWorld& solved);
void label_bodies(Canvas& canvas, const SolvedWorld& solved);
/// Writes the rows in or beside a body, if there is room.
void draw_caption(Canvas& canvas, const World& world, const Body& body, std::vector<std::string> rows);

/// Where a wire from `point` meets the conductor.
glm::dvec2 terminal_towards(const Body& conductor, glm::dvec2 point);
/// Where a wire is drawn, in the world's coordinates.
Side course_of(Wire wire, const World& world);
void draw_wire(Canvas& canvas, const Side& course);
void draw_wires(Canvas& canvas, const World& world);
void draw_links(Canvas& canvas, const World& world);

}  // namespace efield
