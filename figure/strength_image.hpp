// How the strength and the energy layers shade the field.
#pragma once

#include "figure/draw/canvas.hpp"
#include "figure/scales.hpp"

namespace efield {

/// For the quantity and the palette of the display.
FieldImage strength_image(const Canvas& canvas, const World& world, const Scales& scales,
                          const Display& display);

/// The same colours, over three round decades of energy density.
FieldImage energy_image(const Canvas& canvas, const World& world, const Scales& scales,
                        const Display& display);

}  // namespace efield
