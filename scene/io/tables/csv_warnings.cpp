#include "scene/io/tables/csv_warnings.hpp"

#include "scene/io/plain_text.hpp"

namespace efield {
namespace {

bool differs_from_si(const Unit& unit) { return unit.exponent != 0 || unit.factor != 1; }

}  // namespace

bool names_a_summary(std::string_view cell) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"total", "totals", "subtotal", "sum", "net", "mean", "average", "summe", "gesamt", "mittelwert",
       "somme", "moyenne", "suma", "promedio", "totale", "totaal"});
  if (cell.empty() || cell[0] <= '9') return false;  // most cells are numbers
  const std::string word = lowered(cell.substr(0, std::min<std::size_t>(cell.find_first_of(" :"), 16)));
  return std::ranges::find(kWords, word) != kWords.end();
}

void MixedUnits::see(const CsvColumn& column, Dimension dimension, std::string_view cell, std::size_t line) {
  Kind& kind = kinds_[dimension];
  const auto digit = std::find_if(cell.rbegin(), cell.rend(), is_digit);
  if (const std::string_view symbol = trimmed({digit.base(), cell.end()}); !symbol.empty()) {
    kind.has_other_unit = kind.has_other_unit || differs_from_si(unit_of(symbol, dimension).value_or(Unit{}));
  } else if (column.unit) {
    kind.has_other_unit = kind.has_other_unit || differs_from_si(*column.unit);
  } else if (kind.bare_line == 0) {
    kind.bare_line = line;
    kind.bare_column = column.name;
  }
}

void MixedUnits::report(LineWarnings& warnings) const {
  for (const auto& [dimension, kind] : kinds_) {
    if (!kind.has_other_unit || kind.bare_line == 0) continue;
    warnings.add(kind.bare_line,
                 fmt::format("column \"{}\": this number has no unit, so it is SI, unlike others of its kind",
                             kind.bare_column));
  }
}

}  // namespace efield
