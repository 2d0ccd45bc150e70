#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace efield {

inline constexpr int kMaxNesting = 32;

/// Blanks out comments, trailing commas, plus signs and no-break spaces in place, so that strict JSON remains
/// and lines keep their numbers. Returns whether there were comments. Throws InputError for nesting beyond
/// kMaxNesting, or a list longer than kMaxCharges.
bool make_strict_json(std::string& text);

/// The number of the line that holds the byte at `offset`, from 1.
std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace efield
