// Helpers shared by the molecule readers, whose formats are lines of words with lengths in Å and charges in
// e.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scene/units/quantity_parse.hpp"

namespace efield {

inline constexpr Unit kAngstrom{Dimension::length, "Å", false, -10};
inline constexpr Unit kChargeUnit{Dimension::charge, "e", false, 0, kElementaryCharge};
inline constexpr Unit kDalton{Dimension::mass, "u", false, 0, kAtomicMass};

/// Removes the first word from `text`, and returns it. Empty at the end.
std::string_view take_word(std::string_view& text);

/// Replaces `words` with the words of `line`. Throws InputError for more than kMostColumns.
void split_words(std::string_view line, std::vector<std::string_view>& words);

/// A plain number in `unit`, as C or Fortran prints it. Throws InputError, naming it as `what`.
double atom_number(std::string_view word, std::string_view what, const Unit& unit, Sign sign = Sign::any);

}  // namespace efield
