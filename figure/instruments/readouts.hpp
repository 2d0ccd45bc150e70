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
  bool is_heading = false;  ///< Then `value` is a label, to be typeset.
  bool operator==(const ReadoutRow&) const = default;
};
using Readout = std::vector<ReadoutRow>;

/// The rows for V and E. `in_full` adds the components of E.
Readout field_readout(const Reading& reading, bool in_full);

/// Empty for the instruments that draw curves.
Readout readout_of(const Measurement& measurement, const Constants& constants);

/// The same under the instrument's label, with "?" for every result if it is masked. `index` is its own.
Readout readout_of(const Instrument& instrument, const Measurement& measurement, const World& world,
                   const Concealment& concealed, std::size_t index);

/// The size and the direction of a force.
std::string force_in_words(glm::dvec3 newtons, ForceLaw units);

/// Draws a readout beside a disc or, with a line to it, at the nearest free place. Returns its rectangle.
Rect draw_readout(Canvas& canvas, const Readout& readout, Point beside, double radius);

}  // namespace efield
