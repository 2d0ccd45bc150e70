#include "scene/io/tables/csv_rows.hpp"

#include "scene/io/plain_text.hpp"
#include "scene/io/readers.hpp"
#include "scene/io/text_lines.hpp"

namespace efield {

bool CsvRows::next() {
  while (!rest_.empty()) {
    read_row();
    if (std::ranges::any_of(cells(), [](const std::string& cell) { return !trimmed(cell).empty(); }))
      return true;
  }
  return false;
}

void CsvRows::read_row() {
  line_ = next_line_;
  count_ = 0;
  const auto ends_cell = [this](char c) { return c == separator_ || ends_line(c); };
  do {
    if (count_ == kMostColumns) throw fault_at(line_, fmt::format("more than {} columns", kMostColumns));
    if (count_ == cells_.size()) cells_.emplace_back();
    std::string& cell = cells_[count_++];
    skip_spaces();
    if (take(rest_, "\"")) {
      read_quoted(cell);
      skip_spaces();
      if (!rest_.empty() && !ends_cell(rest_[0]))
        throw fault_at(line_, "a cell goes on after its closing quote; is a quote missing, or not doubled?");
    } else {
      const std::string_view plain(rest_.begin(), std::ranges::find_if(rest_, ends_cell));
      cell = trimmed(plain);
      rest_.remove_prefix(plain.size());
    }
  } while (take(rest_, {&separator_, 1}));
  take(rest_, "\r");
  take(rest_, "\n");
  ++next_line_;
}

void CsvRows::read_quoted(std::string& cell) {
  cell.clear();
  for (;;) {
    const std::size_t quote = rest_.find('"');
    if (quote == std::string_view::npos) throw fault_at(line_, "a quote is never closed");
    for (std::size_t i = 0; i < quote; ++i) {
      if (rest_[i] == '\n' || (rest_[i] == '\r' && rest_[i + 1] != '\n')) ++next_line_;
    }
    cell += rest_.substr(0, quote);
    rest_.remove_prefix(quote + 1);
    if (!take(rest_, "\"")) return;
    cell += '"';
  }
}

void CsvRows::skip_spaces() {
  while (!rest_.empty() && rest_[0] != separator_ && (rest_[0] == ' ' || rest_[0] == '\t'))
    rest_.remove_prefix(1);
}

}  // namespace efield
