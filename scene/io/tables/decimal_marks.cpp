#include "scene/io/tables/decimal_marks.hpp"

#include "scene/io/plain_text.hpp"
#include "scene/io/readers.hpp"

namespace efield {
namespace {

constexpr bool is_mark(char c) { return c == '.' || c == ','; }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits;
}

/// The thousands mark and three digits at the start of `text`, or an empty view.
std::string_view group_at(std::string_view text) {
  if (text.empty()) return {};
  for (const std::string_view mark : {".", ",", " ", "'", "\u00A0", "\u2009", "\u202F", "\u2019"}) {
    std::string_view rest = text;
    if (take(rest, mark)) return take_digits(rest).size() == 3 ? text.substr(0, mark.size() + 3) : "";
  }
  return {};
}

bool starts_exponent(std::string_view text) { return text.size() > 1 && (text[0] == 'e' || text[0] == 'E'); }

/// A number cut at its marks: "-1" ".234.567" ",5 cm".
struct Parts {
  std::string_view head, groups, tail;
  std::size_t group_count = 0;
};

Parts cut(std::string_view cell) {
  std::string_view rest(std::ranges::find_if(cell, [](char c) { return is_digit(c) || is_mark(c); }),
                        cell.end());
  const std::string_view leading = take_digits(rest);
  Parts parts{.head = {cell.data(), rest.data()}};
  if (!leading.empty() && leading.size() <= 3 && leading[0] != '0') {
    const std::string_view first = group_at(rest);
    for (std::string_view group = first; !group.empty() && group[0] == first[0]; group = group_at(rest)) {
      rest.remove_prefix(group.size());
      ++parts.group_count;
    }
  }
  parts.groups = {cell.data() + parts.head.size(), rest.data()};
  parts.tail = rest;
  return parts;
}

}  // namespace

std::string_view DecimalMarks::with_point(std::string_view cell, std::size_t line) {
  Parts parts = cut(cell);
  const char grouping = parts.groups.empty() ? '\0' : parts.groups[0];
  char decimal = !parts.tail.empty() && is_mark(parts.tail[0]) ? parts.tail[0] : '\0';
  if (decimal != '\0' && decimal == grouping) return cell;

  if (parts.group_count == 1 && is_mark(grouping) && decimal == '\0') {
    Evidence& evidence = of(grouping);
    if (starts_exponent(parts.tail)) {
      evidence.is_decimal = true;
    } else if (evidence.ambiguous.empty()) {
      evidence.ambiguous = excerpt(cell);
      evidence.line = line;
    }
    decimal = grouping;
    parts = {.head = parts.head, .tail = cell.substr(parts.head.size())};
  } else if (decimal != '\0') {
    of(decimal).is_decimal = true;
  } else if (is_mark(grouping)) {
    of(grouping == '.' ? ',' : '.').is_decimal = true;
  }

  if (parts.groups.empty() && decimal != ',') return cell;
  rewritten_ = parts.head;
  std::ranges::copy_if(parts.groups, std::back_inserter(rewritten_), is_digit);
  const std::size_t mark = rewritten_.size();
  rewritten_ += parts.tail;
  if (decimal != '\0') rewritten_[mark] = '.';
  return rewritten_;
}

void DecimalMarks::confirm() const {
  const auto check = [](const Evidence& own, bool likely, const Evidence& other, std::string_view name) {
    if (own.ambiguous.empty() || (likely && !other.is_decimal)) return;
    throw fault_at(own.line,
                   fmt::format("\"{}\" is ambiguous: its {} may mark decimals or thousands; save the "
                               "table without thousands marks, and with more or fewer than three decimals",
                               own.ambiguous, name));
  };
  check(comma_, comma_.is_decimal, point_, "comma");
  check(point_, point_.is_decimal || point_is_usual_, comma_, "point");
}

}  // namespace efield
