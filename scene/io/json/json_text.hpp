#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "platform/errors.hpp"

namespace efield {

inline constexpr int kMaxNesting = 32;

/// Blanks out comments, trailing commas, plus signs and no-break spaces in place, so that strict JSON remains
/// and lines keep their numbers. Returns whether there were comments. Throws InputError for nesting beyond
/// kMaxNesting, or a list longer than kMaxCharges.
bool make_strict_json(std::string& text);

/// The number of the line that holds the byte at `offset`, from 1.
std::size_t line_at(std::string_view text, std::size_t offset);

/// The line number, in strict JSON, of the value at a path such as "charges[2].q". If that value is missing,
/// the line of its deepest existing parent.
std::size_t line_of_path(std::string_view text, std::string_view path);

/// A fault in the value at `path`.
struct JsonFault : InputError {
  JsonFault(std::string place, const std::string& message) : InputError(message), path(std::move(place)) {}
  std::string path;
};

}  // namespace efield
