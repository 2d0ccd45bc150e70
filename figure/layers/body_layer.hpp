// Bodies, wires and links in the picture.
#pragma once

#include "figure/layers/body_sections.hpp"
#include "physics/solved_world.hpp"

namespace efield {

inline constexpr double kSignRadius = 6;
inline Colour colour_of_charge(const Theme& theme, double q) {
  return q == 0 ? theme.neutral : (q > 0 ? theme.positive : theme.negative);
}

/// The body as it is to be drawn: with no charge and no field if it is masked.
Body with_mask(const Canvas& canvas, Body body);
/// The same for each that is not hidden.
std::vector<Body> shown_bodies(const Canvas& canvas, const Bodies& bodies);
/// Whether neither end is hidden.
bool is_shown(const Canvas& canvas, Link link);
bool is_shown(const Canvas& canvas, Wire wire);

/// A small + or − for the charge on a body.
void draw_sign(Canvas& canvas, Point at, bool positive);

/// What lies behind the field lines: the tints of dielectrics and of charged solids, and the hints of depth.
/// `over_colours` makes the tints faint, so that the colour bar still holds.
void draw_body_tints(Canvas& canvas, const World& world, bool over_colours);
/// Under the line law a closed conductor is a thin shell. It looks solid, like any other, until a charge, a
/// body or one of the instruments is within it.
void draw_bodies(Canvas& canvas, const SolvedWorld& solved, const Instruments& instruments);
void label_bodies(Canvas& canvas, const SolvedWorld& solved);
/// Writes the rows in or beside a body, if there is room.
void draw_caption(Canvas& canvas, const World& world, const Body& body, std::vector<std::string> rows);

/// Draws the image charges as ghosts, with the mirror images of the bodies.
void draw_images(Canvas& canvas, const SolvedWorld& solved);

/// Where a wire from `point` meets the conductor.
glm::dvec3 terminal_towards(const Body& conductor, glm::dvec3 point);
/// Where a wire is drawn, in the world's coordinates.
std::array<glm::dvec3, 2> course_of(Wire wire, const World& world);
void draw_wire(Canvas& canvas, const std::array<glm::dvec3, 2>& course);
void draw_wires(Canvas& canvas, const World& world);
void draw_links(Canvas& canvas, const World& world);

}  // namespace efield
