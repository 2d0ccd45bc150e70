// Draws the regions of uniform field.
#pragma once

#include "figure/draw/canvas.hpp"

namespace efield {

/// Each region's dashed edge, with dots or crosses for its B and arrows for its E.
void draw_regions(Canvas& canvas, const World& world);
void label_regions(Canvas& canvas, const World& world);

/// Such as "E = 2 kV/m at 90.0°", with a row for each field that is not zero.
std::vector<std::string> fields_in_words(const RegionFields& fields, const View& view = {});

/// A dot in a circle for a magnetic field out of the screen, or else a cross.
void draw_magnetic_mark(Canvas& canvas, Point at, double bz, const Pen& pen);
inline constexpr double kMagneticMarkRadius = 7;

}  // namespace efield
