#include <set>

#include "scene/io/plain_text.hpp"
#include "scene/io/tables/csv_header.hpp"
#include "scene/io/tables/csv_text.hpp"
#include "scene/io/tables/csv_warnings.hpp"
#include "scene/io/tables/decimal_marks.hpp"

namespace efield {
namespace {

// Spreadsheets write these in their user's language.
constexpr auto kYes = std::to_array<std::string_view>(
    {"true", "1", "1.0", "yes", "y", "x", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"});
constexpr auto kNo =
    std::to_array<std::string_view>({"false", "0", "0.0", "no", "n", "falsch", "faux", "falso", "onwaar"});

bool read_flag(std::string_view cell) {
  const std::string word = lowered(cell);
  if (std::ranges::find(kNo, word) != kNo.end()) return false;
  if (std::ranges::find(kYes, word) != kYes.end()) return true;
  throw InputError(fmt::format("expected true or false, but found \"{}\"", excerpt(cell)));
}

double& number_in(Charge& charge, ColumnRole role) {
  const int index = static_cast<int>(role);
  if (role <= ColumnRole::z) return charge.position[index];
  if (role >= ColumnRole::vx) return charge.velocity[index - static_cast<int>(ColumnRole::vx)];
  return role == ColumnRole::q ? charge.q : charge.mass;
}

/// Throws if there are more rows than kMaxCharges. Counting first is far quicker than parsing, and takes no
/// memory.
void refuse_too_many(std::string_view text, CsvRows rows) {
  if (std::ranges::count(text, '\n') + std::ranges::count(text, '\r') <=
      static_cast<std::ptrdiff_t>(kMaxCharges))
    return;
  for (std::size_t count = 0; rows.next();) {
    if (!rows.is_comment() && ++count > kMaxCharges) throw fault_at(rows.line(), too_many_charges());
  }
}

class TableReader {
 public:
  TableReader(CsvTable table, LineWarnings& warnings)
      : table_(std::move(table)), marks_(table_.separator), warnings_(warnings) {
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      if (table_.columns[i].role) used_.push_back(i);
      if (!table_.columns[i].name.empty()) named_width_ = i + 1;
    }
  }

  World read() {
    World world;
    const std::size_t header_line = table_.rows.line();
    while (table_.rows.next()) {
      if (table_.rows.is_comment()) continue;
      if (world.charges.empty()) settle_law();
      world.add(read_row());
    }
    marks_.confirm();
    units_.report(warnings_);
    if (world.charges.empty()) warnings_.add(header_line, "there are no rows below the header");
    world.constants.law = table_.law;
    return world;
  }

 private:
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    const auto cells = table_.rows.cells();
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }

  // If the header gives no unit for q, the first row's unit decides whether charges are per length.
  void settle_law() {
    const auto q = std::ranges::find(table_.columns, ColumnRole::q, &CsvColumn::role);
    if (!q->unit && cell(q - table_.columns.begin()).find("C/") != std::string_view::npos)
      table_.law = ForceLaw::line;
  }

  Charge read_row() {
    check_shape();
    if (table_.separator == ' ') check_for_parted_units();
    const auto cells = table_.rows.cells();
    const auto summary = std::ranges::find_if(cells, names_a_summary);
    const std::string advice =
        summary == cells.end() ? ""
                               : fmt::format("; if \"{}\" is no charge, delete its row", excerpt(*summary));
    Charge charge;
    for (const std::size_t i : used_) {
      const CsvColumn& column = table_.columns[i];
      try {
        read_cell(column, cell(i), charge);
      } catch (const InputError& error) {
        throw fault_at(table_.rows.line(),
                       fmt::format("column \"{}\": {}{}", column.name, error.what(), advice));
      }
    }
    if (!advice.empty()) warnings_.add(table_.rows.line(), "this row is read as a charge" + advice);
    return charge;
  }

  void read_cell(const CsvColumn& column, std::string_view text, Charge& charge) {
    if (column.role == ColumnRole::label) {
      charge.label = unguarded_text(text);
    } else if (text = trimmed(text); text.empty()) {
      if (column.is_required()) throw InputError("the cell is empty");
    } else if (column.is_number()) {
      const std::size_t line = table_.rows.line();
      const Measure measure = column.measure(table_.law);
      double& number = number_in(charge, *column.role);
      number = parse_quantity(marks_.with_point(text, line), measure, column.unit.value_or(Unit{}));
      if (number != 0) units_.see(column, measure.dimension, text, line);
    } else {
      (column.role == ColumnRole::fixed ? charge.fixed : charge.test) = read_flag(text);
    }
  }

  /// Checks the row's number of cells: one too many or too few shifts the others into the wrong columns.
  void check_shape() {
    const CsvRows& rows = table_.rows;
    const auto cells = rows.cells();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty() || (i < table_.columns.size() && !table_.columns[i].name.empty())) continue;
      const bool may_be_decimals = table_.separator == ',' && i >= named_width_ && is_digit(cells[i][0]);
      if (i >= table_.columns.size() || may_be_decimals) {
        std::string_view advice = table_.separator == ' ' ? "; a cell with a space in it needs quotes" : "";
        if (may_be_decimals)
          advice = "; numbers with a decimal comma need quotes, or semicolons between them";
        throw fault_at(rows.line(),
                       fmt::format("there are more cells than the header's {}{}", named_width_, advice));
      }
      if (unnamed_.insert(i).second)
        warnings_.add(rows.line(), fmt::format("column {} has no name, and is ignored", i + 1));
    }
    if (cells.size() < named_width_)
      warnings_.add(rows.line(), fmt::format("there are {} cells for {} columns; the last are taken as empty",
                                             cells.size(), named_width_));
    const auto holds_row = [&](const std::string& text) {
      return text.find_first_of("\r\n") != std::string::npos &&
             std::ranges::count(text, table_.separator) >= 2;
    };
    if (rows.last_line() > rows.line() && std::ranges::any_of(cells, holds_row))
      warnings_.add(rows.line(),
                    fmt::format("all up to line {} is in quotes, and is read as one cell", rows.last_line()));
  }

  /// In "3 nC" without quotes, the unit passes for the next cell, and may fit there as a label.
  void check_for_parted_units() {
    for (std::size_t i = 1; i < table_.columns.size(); ++i) {
      const CsvColumn& before = table_.columns[i - 1];
      if (table_.columns[i].is_number() || !before.is_number() || before.unit || cell(i).empty() ||
          !unit_of(cell(i), before.measure(table_.law).dimension))
        continue;
      warnings_.add(table_.rows.line(),
                    fmt::format("\"{1}\" is read as a cell of its own; if it is a unit, write {0}{1}",
                                excerpt(cell(i - 1)), excerpt(cell(i))));
    }
  }

  CsvTable table_;
  DecimalMarks marks_;
  MixedUnits units_;
  LineWarnings& warnings_;
  std::vector<std::size_t> used_;
  std::size_t named_width_ = 0;  ///< Up to the last column that has a name.
  std::set<std::size_t> unnamed_;
};

}  // namespace

World read_csv(std::string_view text, LineWarnings& warnings) {
  CsvTable table = find_table(text, warnings);
  refuse_too_many(text, table.rows);
  return TableReader(std::move(table), warnings).read();
}

}  // namespace efield
