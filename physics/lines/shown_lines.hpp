#pragma once

#include "physics/lines/field_lines.hpp"

namespace efield {

/// The lines to draw, from those of trace_field_lines(). E, D and P all run along the same curves, so this
/// keeps as many of the stretches in each medium as the quantity's flux there calls for. Lines that end on a
/// charged solid are carried into it, each to its own depth, since they end on charge all through it.
FieldLines shown_lines(const SolvedWorld& solved, const Viewport& viewport, FieldLines traced,
                       FieldQuantity quantity);

}  // namespace efield
