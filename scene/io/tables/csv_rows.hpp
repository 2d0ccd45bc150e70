#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace efield {

/// Splits a table into rows and cells, with quotes as in RFC 4180 and any line ends. Spaces around a cell are
/// dropped, unless they are inside its quotes. The separator ' ' stands for any run of spaces and tabs.
class CsvRows {
 public:
  /// `text` starts on line `first_line` of its file.
  CsvRows(std::string_view text, char separator, std::size_t first_line)
      : rest_(text), separator_(separator), next_line_(first_line) {}

  /// Moves to the next row that has something in it. Returns false at the end. Throws InputError.
  bool next();

  [[nodiscard]] std::span<const std::string> cells() const { return {cells_.data(), count_}; }
  /// Where the row starts and ends: a cell in quotes may hold line breaks.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::size_t last_line() const { return next_line_ - 1; }
  /// Whether the row is behind #. Where spaces separate the cells, its words are its cells, without the #.
  [[nodiscard]] bool is_comment() const;

  /// The text below this row.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Splits the rows that follow at this separator.
  void set_separator(char separator) { separator_ = separator; }

 private:
  void read_row();
  void read_words();
  std::string& next_cell();
  void read_quoted(std::string& cell);
  void skip_spaces();

  std::string_view rest_;
  char separator_;
  std::size_t next_line_, line_ = 0;
  std::vector<std::string> cells_;  ///< Never shrinks, so that rows after the first allocate nothing.
  std::size_t count_ = 0;
  bool behind_hash_ = false;
};

}  // namespace efield
