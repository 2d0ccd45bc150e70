// For tables, which name a unit once for a whole column.
#pragma once

#include <optional>

#include "scene/units/unit_table.hpp"

namespace efield {

/// The unit with its prefix folded in. A quantity per length may leave out its "/m", or have another length
/// there.
std::optional<Unit> unit_of(std::string_view symbol, Dimension dimension);

/// Like the other parse_quantity(), but a bare number is in `bare`.
double parse_quantity(std::string_view text, Measure measure, const Unit& bare);

/// "a length, such as 5 cm or 0.53 Å"
std::string_view expected_units(Dimension dimension);

}  // namespace efield
