#pragma once

#include "physics/lines/field_lines.hpp"
#include "physics/lines/line_request.hpp"
#include "physics/lines/neighbourhood.hpp"

namespace efield {

/// Traces lines from every charge and face of the leading sign, and adds those that reach the others from
/// elsewhere. It is quick, but only the former get their line counts.
FieldLines seeded_lines(const SolvedWorld& solved, const DistantField* distant, const Viewport& viewport,
                        const LineRequest& request, double affordable, const Progress& progress);

}  // namespace efield
