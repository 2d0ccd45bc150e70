// From traces to the lines of a picture.
#pragma once

#include "physics/lines/tracing/line_tracer.hpp"

namespace efield {

/// A trace as a line along E. `origin` and `charge` say where the trace began.
FieldLine line_of(const SolvedWorld& solved, Trace trace, bool along_field, LineEnd origin,
                  std::optional<std::size_t> charge = {});

/// Drops the lines that have no length, and any that ran out of steps, which would stop in empty space.
FieldLines complete_lines(std::vector<FieldLine> lines, double charge_per_line, bool thinned);

}  // namespace efield
