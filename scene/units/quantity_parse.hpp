// For tables, which name a unit once for a whole column.
#pragma once

#include <optional>

#include "scene/units/unit_table.hpp"

namespace efield {

/// The unit named by `symbol`, with its prefix folded into the exponent. For a per-length dimension, "/m" may
/// be omitted or replaced by another length, such as "/cm".
std::optional<Unit> unit_of(std::string_view symbol, Dimension dimension);

/// Like the other parse_quantity(), but a bare number is in `bare`.
double parse_quantity(std::string_view text, Measure measure, const Unit& bare);

/// Describes a dimension for error messages: "a length, such as 5 cm or 0.53 Å".
std::string_view expected_units(Dimension dimension);

}  // namespace efield
