#include "scene/io/tables/csv_rows.hpp"

#include "scene/io/plain_text.hpp"
#include "scene/io/readers.hpp"
#include "scene/io/text_lines.hpp"

namespace efield {
namespace {

constexpr std::string_view kTextAfterQuote =
    "a cell goes on after its closing quote; is a quote missing, or not doubled?";

}  // namespace

bool CsvRows::next() {
  while (!rest_.empty()) {
    line_ = next_line_;
    count_ = 0;
    behind_hash_ = false;
    separator_ == ' ' ? read_words() : read_row();
    take(rest_, "\r");
    take(rest_, "\n");
    ++next_line_;
    if (std::ranges::any_of(cells(), [](const std::string& cell) { return !trimmed(cell).empty(); }))
      return true;
  }
  return false;
}

bool CsvRows::is_comment() const {
  return behind_hash_ ||
         (cells_[0].starts_with("# ") && std::ranges::all_of(cells().subspan(1), &std::string::empty));
}

std::string& CsvRows::next_cell() {
  if (count_ == kMostColumns) throw fault_at(line_, fmt::format("more than {} columns", kMostColumns));
  if (count_ == cells_.size()) cells_.emplace_back();
  return cells_[count_++];
}

void CsvRows::read_row() {
  const auto ends_cell = [this](char c) { return c == separator_ || ends_line(c); };
  do {
    std::string& cell = next_cell();
    skip_spaces();
    if (take(rest_, "\"")) {
      read_quoted(cell);
      skip_spaces();
      if (!rest_.empty() && !ends_cell(rest_[0])) throw fault_at(line_, kTextAfterQuote);
    } else {
      const std::string_view plain(rest_.begin(), std::ranges::find_if(rest_, ends_cell));
      cell.clear();
      cell += trimmed(plain);  // quicker than assigning, which must allow for overlap
      rest_.remove_prefix(plain.size());
    }
  } while (take(rest_, {&separator_, 1}));
}

void CsvRows::read_words() {
  const auto skip_while = [this](const auto& condition) {
    const std::string_view skipped(rest_.begin(), std::ranges::find_if_not(rest_, condition));
    rest_.remove_prefix(skipped.size());
    return skipped;
  };
  const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
  skip_while(is_space);
  // "#1" may be a label.
  behind_hash_ = rest_.starts_with('#') && (rest_.size() == 1 || !is_digit(rest_[1]));
  if (behind_hash_) skip_while([](char c) { return c == '#'; });
  for (skip_while(is_space); !rest_.empty() && !ends_line(rest_[0]); skip_while(is_space)) {
    if (rest_.starts_with("# ")) {
      skip_while([](char c) { return !ends_line(c); });
    } else if (!behind_hash_ && take(rest_, "\"")) {
      read_quoted(next_cell());
      if (!rest_.empty() && !is_blank(rest_[0])) throw fault_at(line_, kTextAfterQuote);
    } else {
      next_cell() = skip_while([](char c) { return !is_blank(c); });
    }
  }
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
