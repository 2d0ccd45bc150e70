#include "figure/instruments/measurement.hpp"

namespace efield {

Measurement measure(const Instrument& instrument, const Snapshot& snapshot, const Viewport& viewport,
                    FieldEvaluator& evaluator) {
  const double z = viewport.view.centre.z;
  const InstrumentKind kind = instrument.kind;
  Measurement found{kind, readout_of(instrument, snapshot, z)};
  if (kind == InstrumentKind::probe || kind == InstrumentKind::equipotential)
    found.reading = probe(snapshot, {instrument.a, z});
  if (kind == InstrumentKind::equipotential)
    found.contours = live_contours(snapshot.field, viewport, {&found.reading.potential, 1}, evaluator,
                                   flat_regions_of(snapshot));
  if (kind == InstrumentKind::line_plot) found.plot = profile_data(snapshot, instrument, z);
  if (kind == InstrumentKind::field_line) {
    if (auto line = field_line_through(snapshot, viewport, instrument.a)) found.lines = {std::move(*line)};
  }
  return found;
}

}  // namespace efield
