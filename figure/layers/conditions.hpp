// What holds for the whole picture: uniform fields, and why a field is missing or not what it seems.
#pragma once

#include "figure/draw/canvas.hpp"
#include "physics/solved_world.hpp"
#include "scene/display.hpp"

namespace efield {

/// Dots for a magnetic field out of the screen, and crosses for one into it.
void draw_magnetic_marks(Canvas& canvas, double bz);

/// Rows for the legend.
std::vector<std::string> conditions_of(const SolvedWorld& solved, const Display& display, double z);

/// As a sentence; empty if there is a field, or nothing that should make one.
std::string why_no_field(const SolvedWorld& solved);
void draw_why_no_field(Canvas& canvas, const SolvedWorld& solved);

/// Under the line law, also in farads for the display's depth.
std::string format_capacitance(double capacitance, ForceLaw law, const Display& display, int digits = 3);

}  // namespace efield
