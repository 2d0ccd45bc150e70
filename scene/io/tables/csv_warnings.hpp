// Signs that a table which can be read does not say what its author meant.
#pragma once

#include <map>

#include "scene/io/tables/csv_header.hpp"

namespace efield {

/// Whether a cell starts with a word like "Total", which marks a row that is no charge.
bool names_a_summary(std::string_view cell);

/// Finds bare numbers, which are SI, beside others of their kind that are in another unit.
class MixedUnits {
 public:
  /// For each cell with a number other than zero.
  void see(const CsvColumn& column, Dimension dimension, std::string_view cell, std::size_t line);
  void report(LineWarnings& warnings) const;

 private:
  struct Kind {
    bool has_other_unit = false;
    std::size_t bare_line = 0;  ///< The first.
    std::string bare_column;
  };
  std::map<Dimension, Kind> kinds_;
};

}  // namespace efield
