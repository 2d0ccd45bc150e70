#pragma once

#include <algorithm>
#include <string_view>

namespace efield {

constexpr bool ends_line(char c) { return c == '\n' || c == '\r'; }

/// Walks through a text whose lines end in LF, CRLF or CR, in any mixture.
class TextLines {
 public:
  explicit TextLines(std::string_view text) : rest_(text) {}

  /// Moves to the next line. Returns false at the end.
  bool next() {
    if (rest_.empty()) return false;
    from_here_ = rest_;
    line_ = {rest_.begin(), std::ranges::find_if(rest_, ends_line)};
    rest_.remove_prefix(line_.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++number_;
    return true;
  }

  [[nodiscard]] std::string_view line() const { return line_; }
  /// From the start of this line to the end of the text.
  [[nodiscard]] std::string_view from_here() const { return from_here_; }
  /// The current line's number, counted from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  std::string_view rest_, line_, from_here_;
  std::size_t number_ = 0;
};

}  // namespace efield
