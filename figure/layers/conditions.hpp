// Notes on the whole picture: uniform fields, and remarks on a field that is missing or may mislead.
#pragma once

#include "figure/draw/canvas.hpp"
#include "physics/solved_world.hpp"
#include "scene/display.hpp"

namespace efield {

/// Dots for a magnetic field out of the screen, and crosses for one into it.
void draw_magnetic_marks(Canvas& canvas, double bz);

/// Rows for the legend.
std::vector<std::string> legend_notes(const SolvedWorld& solved, const Display& display, const View& view,
                                      const Concealment& concealed = {});

/// Whether the scene has so many charges that their overlap is a part of its model, for the legend to state,
/// and not a cause for a warning.
inline bool overlaps_by_design(const World& world) { return world.charges.size() > 256; }

/// A sentence that explains why the field is missing. Empty if there is a field, or if none is expected.
std::string why_no_field(const SolvedWorld& solved);
void draw_why_no_field(Canvas& canvas, const SolvedWorld& solved);

/// Rings each place where the conductors could not be solved accurately, and labels the worst.
void draw_inaccuracy(Canvas& canvas, const SolvedWorld& solved);

/// Under the line law, adds the value in farads for Display::depth, if that is set.
std::string format_capacitance(double capacitance, ForceLaw law, const Display& display, int digits = 3);

}  // namespace efield
