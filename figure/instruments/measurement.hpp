#pragma once

#include "figure/instruments/plot_data.hpp"
#include "figure/instruments/readouts.hpp"
#include "physics/lines/contours.hpp"
#include "physics/lines/field_lines.hpp"

namespace efield {

/// What one instrument finds. Members that its kind does not use stay empty.
struct Measurement {
  InstrumentKind kind = InstrumentKind::probe;
  Readout readout;
  Reading reading;
  PlotData plot;
  std::vector<FieldLine> lines;
  std::vector<Contour> contours;
};

Measurement measure(const Instrument& instrument, const Snapshot& snapshot, const Viewport& viewport,
                    FieldEvaluator& evaluator);

}  // namespace efield
