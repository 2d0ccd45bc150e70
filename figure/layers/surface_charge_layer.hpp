// The charge on conductors' surfaces, as a tint and as signs.
#pragma once

#include "figure/draw/canvas.hpp"
#include "physics/boundary/face.hpp"
#include "physics/lines/field_lines.hpp"

namespace efield {

/// Tints each face by its charge density. Signs go where the `lines` meet it or, if none does, at equal steps
/// of charge.
void draw_surface_charge(Canvas& canvas, const World& world, std::span<const Face> faces,
                         std::span<const FieldLine> lines);

}  // namespace efield
