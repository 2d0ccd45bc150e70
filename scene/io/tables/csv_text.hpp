// A spreadsheet evaluates a cell that starts like a formula, unless it is prefixed with an apostrophe.
#pragma once

#include <string>
#include <string_view>

namespace efield {

inline bool needs_apostrophe(std::string_view text) {
  return !text.empty() && std::string_view("=+-@' \t\r\n").find(text[0]) != std::string_view::npos;
}

inline std::string guarded_text(std::string_view text) {
  return (needs_apostrophe(text) ? "'" : "") + std::string(text);
}

inline std::string_view unguarded_text(std::string_view cell) {
  return cell.starts_with('\'') && needs_apostrophe(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace efield
