// The charge on the surfaces of conductors and dielectrics, as a tint and as signs.
#pragma once

#include "figure/draw/canvas.hpp"
#include "physics/boundary/faces/face.hpp"
#include "physics/lines/field_lines.hpp"

namespace efield {

/// Tints each face by its charge density. Signs go where the `lines` meet it or, if none does, at equal steps
/// of charge.
void draw_surface_charge(Canvas& canvas, const World& world, std::span<const Face> faces,
                         std::span<const FieldLine> lines);

/// Bound charge gets hollow signs, unlike the filled ones of free charge. Each stands for about the strength
/// `per_sign`.
void draw_bound_charge(Canvas& canvas, std::span<const Face> faces, double per_sign);

}  // namespace efield
