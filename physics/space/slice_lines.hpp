#pragma once

#include <optional>

#include "physics/lines/field_lines.hpp"

namespace efield {

/// The lines of a flat view of any slice, in that slice's axes. On a tilted one they follow the part of the
/// field that lies in it.
FieldLines trace_slice_lines(const SolvedWorld& solved, const Viewport& viewport, std::optional<int> count,
                             FieldQuantity quantity, const Progress& progress = {});

}  // namespace efield
