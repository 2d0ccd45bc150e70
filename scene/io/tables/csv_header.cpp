#include "scene/io/tables/csv_header.hpp"

#include <fmt/format.h>

#include <tuple>

#include "scene/io/plain_text.hpp"
#include "scene/io/text_lines.hpp"

namespace efield {
namespace {

using enum ColumnRole;

constexpr std::size_t kMostTitleLines = 1000, kLongestHeader = 1 << 14;
constexpr std::array kRequired{x, y, q};
constexpr std::array kSeparators{'\t', ';', ',', ' '};
constexpr auto kOtherNames = std::to_array<std::pair<std::string_view, ColumnRole>>(
    {{"charge", q}, {"m", mass}, {"v_x", vx}, {"v_y", vy}, {"v_z", vz}, {"pinned", fixed}, {"name", label}});

std::string_view name_of(ColumnRole role) { return kColumnNames[static_cast<std::size_t>(role)]; }

/// A column's dimension under the line law, which accepts the units of both laws.
Dimension dimension_of(ColumnRole role) { return CsvColumn{.role = role}.measure(ForceLaw::line).dimension; }

/// Headers are often typed in one letter case, or with their units spelt out.
std::optional<Unit> header_unit(std::string_view symbol, Dimension dimension) {
  if (const auto unit = unit_of(symbol, dimension)) return unit;
  std::string lower = lowered(symbol);
  if (lower.size() > 4 && lower.ends_with('s') && lower.find('/') == std::string::npos) lower.pop_back();
  for (const auto& [from, to] :
       {std::pair{"\u039C", "µ"}, {"å", "Å"}, {"metre", "m"}, {"meter", "m"}, {"coulomb", "c"}})
    replace_all(lower, from, to);
  const std::size_t last = std::min(lower.find('/'), lower.size());
  if (base_dimension(dimension) == Dimension::charge && last > 0 && lower[last - 1] == 'c')
    lower[last - 1] = 'C';
  return unit_of(lower, dimension);
}

/// What is inside the brackets that end the text.
std::optional<std::string_view> bracketed(std::string_view text) {
  if (!text.ends_with(')') && !text.ends_with(']')) return std::nullopt;
  const std::size_t open = text.find(text.back() == ')' ? '(' : '[');
  if (open == std::string_view::npos) return std::nullopt;
  return trimmed(text.substr(open + 1, text.size() - open - 2));
}

struct Heading {
  std::optional<ColumnRole> role;
  std::string symbol;
};

/// `rest` is what follows a column's name: nothing, "(cm)", "[cm]", "/cm", "_cm" or "in cm".
std::optional<Heading> with_unit(ColumnRole role, std::string_view rest) {
  if (!rest.empty() && std::string_view(" _/([,\r\n").find(rest[0]) == std::string_view::npos) return {};
  if (rest.starts_with('_') || rest.starts_with(',')) rest.remove_prefix(1);
  rest = trimmed(rest);
  if (take(rest, "/")) rest = trimmed(rest);
  const auto inside = rest.starts_with('(') || rest.starts_with('[') ? bracketed(rest) : std::nullopt;
  if (role >= fixed) return rest.empty() || inside ? std::optional(Heading{role}) : std::nullopt;
  rest = inside.value_or(rest);
  take(rest, "in ");
  // What is in brackets must be a unit, while "x_error" is just another column.
  if (!rest.empty() && !inside && !header_unit(rest, dimension_of(role))) return {};
  return Heading{role, std::string(rest)};
}

Heading read_heading(std::string cell) {
  replace_all(cell, "\u00A0", " ");
  std::string_view text = trimmed(cell);
  while (take(text, "#")) text = trimmed(text);  // as NumPy writes a header
  const std::string lower = lowered(text);
  const auto as = [&](std::string_view name, ColumnRole role) {
    return lower.starts_with(name) ? with_unit(role, text.substr(name.size())) : std::nullopt;
  };
  for (std::size_t i = 0; i < kColumnNames.size(); ++i) {
    if (auto heading = as(kColumnNames[i], static_cast<ColumnRole>(i))) return *heading;
  }
  for (const auto& [name, role] : kOtherNames) {
    if (auto heading = as(name, role)) return *heading;
  }
  return {};
}

struct Candidate {
  std::string_view text;  ///< From the row's start to the end of the file.
  std::size_t line = 0;
  char separator = ',';
  std::vector<std::string_view> missing{"x", "y", "q"};
};

/// The cells of the first row of `text`. Empty if the row is blank or has malformed quotes, as a title may.
std::vector<std::string> first_row(std::string_view text, char separator) {
  CsvRows rows(text.substr(0, kLongestHeader), separator, 1);
  try {
    if (rows.next() && rows.line() == 1) return {rows.cells().begin(), rows.cells().end()};
  } catch (const InputError&) {
    return {};
  }
  return {};
}

/// A header's cells. Where spaces separate them, the words of "x (cm)", "x / cm" and "x in cm" are joined.
std::vector<std::string> headings_in(std::span<const std::string> cells, char separator) {
  if (separator != ' ') return {cells.begin(), cells.end()};
  std::vector<std::string> headings;
  bool unfinished = false;
  for (const std::string& word : cells) {
    if (!headings.empty() && (unfinished || word == "in" || word.find_first_of("([/") == 0)) {
      headings.back() += ' ' + word;
    } else {
      headings.push_back(word);
    }
    const std::size_t bracket = headings.back().find_last_of("([])");
    unfinished = word == "in" || word.ends_with('/') ||
                 (bracket != std::string::npos && bracket == headings.back().find_last_of("(["));
  }
  return headings;
}

Candidate candidate_on(const TextLines& lines, char separator) {
  Candidate candidate{lines.from_here(), lines.number(), separator};
  for (const std::string& cell : headings_in(first_row(candidate.text, separator), separator)) {
    if (const auto role = read_heading(cell).role) std::erase(candidate.missing, name_of(*role));
  }
  return candidate;
}

Candidate best_on(const TextLines& lines) {
  Candidate best;
  for (const char separator : {'\t', ';', ','}) {
    const Candidate candidate = candidate_on(lines, separator);
    if (candidate.missing.size() < best.missing.size()) best = candidate;
  }
  return best;
}

bool starts_like_number(const std::string& cell) {
  const std::size_t first = cell.find_first_not_of("+-.,\u2212");
  return first != std::string::npos && is_digit(cell[first]);
}

bool is_data(const std::vector<std::string>& cells) {
  return std::ranges::count_if(cells, starts_like_number) >= std::ssize(kRequired);
}

/// The first separator that splits the row at the start of `text` into numbers, trying `preferred` first.
std::optional<char> separator_of_data(std::string_view text, char preferred) {
  const auto splits = [&](char separator) {
    const std::vector<std::string> cells = first_row(text, separator);
    return is_data(cells) && (separator != ' ' || !(cells[0].ends_with(',') || cells[0].ends_with(';')));
  };
  if (splits(preferred)) return preferred;
  const auto other = std::ranges::find_if(kSeparators, splits);
  return other == kSeparators.end() ? std::nullopt : std::optional(*other);
}

/// The last row above the data that has the words x, y and q. Prose may have them too, so only comments and
/// a row of units may come between.
std::optional<Candidate> header_with_spaces(std::string_view text) {
  std::optional<Candidate> header;
  int rows_between = 0;
  for (TextLines lines(text); lines.number() < kMostTitleLines && lines.next();) {
    const std::string_view line = trimmed(lines.line());
    const bool is_remark = line.empty() || line.starts_with('#');
    if (header && !is_remark && separator_of_data(line, ' ')) return header;
    if (const Candidate candidate = candidate_on(lines, ' '); candidate.missing.empty()) {
      header = candidate;
      rows_between = 0;
    } else if (!is_remark && ++rows_between > 1) {
      header.reset();
    }
  }
  return header;
}

/// The first row with all the required columns, or else the row with the most. If several consecutive rows
/// qualify, the last is the header and the others are titles. Spaces separate cells only if nothing else
/// does.
Candidate best_header(std::string_view text) {
  Candidate best;
  for (TextLines lines(text); lines.number() < kMostTitleLines && lines.next();) {
    if (lines.line().find_first_not_of(" \t,;") == std::string_view::npos) continue;
    const Candidate candidate = best_on(lines);
    if (best.missing.empty() &&
        (!candidate.missing.empty() || is_data(first_row(candidate.text, best.separator))))
      break;
    if (candidate.missing.empty() || candidate.missing.size() < best.missing.size()) best = candidate;
  }
  return best.missing.empty() ? best : header_with_spaces(text).value_or(best);
}

InputError no_header(std::string_view text, const Candidate& best) {
  if (trimmed(text).empty()) return InputError{"the file is empty"};
  if (best.missing.size() < kRequired.size() - 1) {
    return fault_at(best.line, fmt::format("the header has no column named {}",
                                           best.missing[0] == "q" ? "q or charge" : best.missing[0]));
  }
  TextLines lines(text);
  while (lines.number() <= kMostTitleLines && lines.next()) continue;
  return fault_at(std::max<std::size_t>(best.line, 1),
                  fmt::format("expected a header that names the columns x, y and q, with commas, semicolons, "
                              "tabs or spaces between{}",
                              lines.number() > kMostTitleLines
                                  ? fmt::format("; the first {} lines have none", kMostTitleLines)
                                  : ""));
}

void set_unit(CsvTable& table, CsvColumn& column, std::string_view symbol, LineWarnings& warnings) {
  const Dimension dimension = dimension_of(*column.role);
  column.unit = header_unit(symbol, dimension);
  if (!column.unit) {
    throw fault_at(table.rows.line(),
                   fmt::format("column \"{}\": \"{}\" is not a unit of {}", column.name, excerpt(symbol),
                               expected_units(base_dimension(dimension))));
  }
  if (symbol.starts_with('M') && unit_of(symbol, dimension))
    warnings.add(table.rows.line(),
                 fmt::format("the M of \"{}\" is read as mega; milli is m", excerpt(symbol)));
  if (dimension != base_dimension(dimension) && symbol.find('/') != std::string_view::npos)
    table.law = ForceLaw::line;
}

void add_column(CsvTable& table, const std::string& cell, LineWarnings& warnings) {
  const std::size_t line = table.rows.line();
  const Heading heading = read_heading(cell);
  CsvColumn column{excerpt(cell), heading.role};
  const auto twin = std::ranges::find(table.columns, heading.role, &CsvColumn::role);
  if (heading.role && twin != table.columns.end()) {
    if (heading.role != label) {
      throw fault_at(line, fmt::format("the columns \"{}\" and \"{}\" both give {}", twin->name, column.name,
                                       name_of(*heading.role)));
    }
    column.role.reset();
  }
  // Ignoring a column of units would leave every value wrong by powers of ten.
  if (const std::string lower = lowered(cell);
      !column.role && (lower.starts_with("unit") || lower.ends_with("unit") || lower.ends_with("units"))) {
    throw fault_at(
        line,
        fmt::format("column \"{}\": write units in the header, as \"q (nC)\", or in each cell", column.name));
  }
  if (!column.role && !cell.empty())
    warnings.add(line, fmt::format("the column \"{}\" is ignored", column.name));
  if (!heading.symbol.empty()) set_unit(table, column, heading.symbol, warnings);
  table.columns.push_back(std::move(column));
}

/// Takes a row of units below the header, if there is one.
void read_units_row(CsvTable& table, LineWarnings& warnings) {
  CsvRows rows = table.rows;
  if (!rows.next()) return;
  const auto symbol = [&](std::size_t i) -> std::string_view {
    if (i >= rows.cells().size() || !table.columns[i].is_number()) return {};
    std::string_view cell = rows.cells()[i];
    if (!rows.is_comment()) take(cell, "#");
    return bracketed(cell).value_or(trimmed(cell));
  };
  const std::size_t x_column = std::ranges::find(table.columns, x, &CsvColumn::role) - table.columns.begin();
  if (!header_unit(symbol(x_column), Dimension::length)) return;
  table.rows = rows;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    CsvColumn& column = table.columns[i];
    if (symbol(i).empty() || symbol(i) == "-") continue;
    const std::optional<Unit> above = column.unit;
    set_unit(table, column, symbol(i), warnings);
    if (above &&
        std::tie(above->exponent, above->factor) != std::tie(column.unit->exponent, column.unit->factor))
      throw fault_at(rows.line(), fmt::format("column \"{}\" has another unit already", column.name));
  }
}

/// NumPy writes the header as it was given, so the rows may have another separator.
void settle_separator(CsvTable& table) {
  for (TextLines lines(table.rows.rest()); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty() || line.starts_with('#')) continue;
    if (table.separator == ' ' || line.find(table.separator) == std::string_view::npos)
      table.separator = separator_of_data(line, table.separator).value_or(table.separator);
    return table.rows.set_separator(table.separator);
  }
}

/// The parts of a cell that may be a unit: the whole cell, text in brackets, and the word after each "in".
std::vector<std::string_view> possible_units(std::string_view cell) {
  std::vector<std::string_view> symbols{cell};
  for (const std::string_view lead : {"(", "[", " in "}) {
    for (std::size_t at = cell.find(lead); at != std::string_view::npos; at = cell.find(lead, at + 1)) {
      const std::string_view rest = trimmed(cell.substr(at + lead.size(), 16));
      symbols.push_back(rest.substr(0, rest.find_first_of(" .,;)]")));
    }
  }
  return symbols;
}

/// Warns of units in a row that is not read. `place` says where it is.
void check_for_units(std::span<const std::string> cells, std::size_t line, std::string_view place,
                     const CsvTable& table, LineWarnings& warnings) {
  const auto would_apply = [&](std::string_view symbol) {
    return std::ranges::any_of(table.columns, [&](const CsvColumn& column) {
      return column.is_required() && !column.unit && unit_of(symbol, dimension_of(*column.role));
    });
  };
  for (const std::string& cell : cells) {
    for (const std::string_view symbol : possible_units(cell)) {
      if (would_apply(symbol))
        warnings.add(line, fmt::format("the unit \"{}\" is {}, and is not applied", excerpt(symbol), place));
    }
  }
}

/// Warns if the lines above the header, or the comments just below it, look like data or units.
void check_unread_lines(std::string_view title, const CsvTable& table, LineWarnings& warnings) {
  for (TextLines lines(title); lines.next();) {
    const std::vector<std::string> cells = first_row(lines.line(), table.separator);
    if (is_data(cells)) warnings.add(lines.number(), "these numbers are above the header, and are not read");
    check_for_units(cells, lines.number(), "above the header", table, warnings);
  }
  for (CsvRows rows = table.rows; rows.next() && rows.is_comment();)
    check_for_units(rows.cells(), rows.line(), "in a comment", table, warnings);
}

}  // namespace

Measure CsvColumn::measure(ForceLaw law) const {
  if (role == q) return {under(law, Dimension::charge)};
  if (role == mass) return {under(law, Dimension::mass), Sign::positive};
  return {role <= z ? Dimension::length : Dimension::speed};
}

CsvTable find_table(std::string_view text, LineWarnings& warnings) {
  const Candidate header = best_header(text);
  if (!header.missing.empty()) throw no_header(text, header);
  CsvTable table{{}, header.separator, ForceLaw::point, {header.text, header.separator, header.line}};
  table.rows.next();
  for (const std::string& cell : headings_in(table.rows.cells(), table.separator))
    add_column(table, cell, warnings);
  read_units_row(table, warnings);
  settle_separator(table);
  check_unread_lines(text.substr(0, text.size() - header.text.size()), table, warnings);
  return table;
}

bool has_table(std::string_view text) { return best_header(text).missing.empty(); }

}  // namespace efield
