// The instruments' results as rows of text.
#pragma once

#include <string>
#include <vector>

#include "figure/draw/canvas.hpp"
#include "physics/measure/measurement.hpp"

namespace efield {

/// A row with no name spans the panel.
struct ReadoutRow {
  std::string name, value;
  bool operator==(const ReadoutRow&) const = default;
};
using Readout = std::vector<ReadoutRow>;

/// The rows for V and E. `in_full` adds the components of E.
Readout field_readout(const Reading& reading, bool in_full);

/// Empty for the instruments that draw curves.
Readout readout_of(const Measurement& measurement, const Constants& constants);

/// Draws a readout beside a disc, clear of reserved areas if possible, and returns its rectangle.
Rect draw_readout(Canvas& canvas, const Readout& readout, Point beside, double radius);

}  // namespace efield
