// The two ways to choose and trace a picture's lines, once their number is settled.
#pragma once

#include "physics/lines/field_lines.hpp"
#include "physics/lines/terminals.hpp"

namespace efield {

/// Finds the field's bundles, and shares the lines out among them so that every charge and body gets its
/// quota. All sources must lie in the view's plane. `faces` are from faces_within().
FieldLines bundled_lines(const SolvedWorld& solved, const Viewport& viewport, const LineRequest& request,
                         std::vector<Face> faces, const Progress& progress);

/// Traces lines from every charge and face of the leading sign, and adds those that reach the others from
/// elsewhere. It is quick, but only the former get their quotas.
FieldLines seeded_lines(const SolvedWorld& solved, const DistantField* distant, const Viewport& viewport,
                        const LineRequest& request, double affordable, const Progress& progress);

/// A trace as a line along E. `origin` and `charge` say where the trace began.
FieldLine line_of(const SolvedWorld& solved, Trace trace, bool along_field, LineEnd origin,
                  std::optional<std::size_t> charge = {});

}  // namespace efield
