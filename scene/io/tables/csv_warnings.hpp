// Checks for tables that parse but probably do not say what their author meant.
#pragma once

#include <map>

#include "scene/io/tables/csv_header.hpp"

namespace efield {

/// Whether a cell starts with a word like "Total", which marks a row that is no charge.
bool names_a_summary(std::string_view cell);

/// Warns of numbers without a unit, which are read as SI, when others of the same dimension have a non-SI
/// unit.
class MixedUnits {
 public:
  /// Call this for each cell that holds a non-zero number.
  void see(const CsvColumn& column, Dimension dimension, std::string_view cell, std::size_t line);
  void report(LineWarnings& warnings) const;

 private:
  struct Kind {
    bool has_other_unit = false;
    std::size_t bare_line = 0;  ///< The line of the first number without a unit; zero for none.
    std::string bare_column;
  };
  std::map<Dimension, Kind> kinds_;
};

}  // namespace efield
