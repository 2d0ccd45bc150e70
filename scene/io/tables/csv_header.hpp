// Finding a table's header, and what its columns mean.
#pragma once

#include <array>
#include <optional>

#include "scene/io/readers.hpp"
#include "scene/io/tables/csv_rows.hpp"
#include "scene/units/quantity_parse.hpp"

namespace efield {

/// What a column holds. The numeric roles come first.
enum class ColumnRole { x, y, z, q, mass, vx, vy, vz, fixed, test, label };
inline constexpr std::array<std::string_view, 11> kColumnNames{"x",  "y",  "z",     "q",    "mass", "vx",
                                                               "vy", "vz", "fixed", "test", "label"};

struct CsvColumn {
  std::string name;                ///< As written, for messages.
  std::optional<ColumnRole> role;  ///< None for a column that is ignored.
  std::optional<Unit> unit;        ///< None where the header gives none.

  [[nodiscard]] bool is_number() const { return role && *role < ColumnRole::fixed; }
  [[nodiscard]] bool is_required() const {
    return role == ColumnRole::x || role == ColumnRole::y || role == ColumnRole::q;
  }
  [[nodiscard]] Measure measure(ForceLaw law) const;
};

struct CsvTable {
  std::vector<CsvColumn> columns;
  char separator;
  ForceLaw law;  ///< The line law if the charges are per length.
  CsvRows rows;  ///< The rows below the header.
};

/// The first row with x, y and q is the header, and settles the separator. Throws InputError.
CsvTable find_table(std::string_view text, LineWarnings& warnings);

/// Whether the text has a header row with x, y and q. The rest of the table is not checked.
bool has_table(std::string_view text);

}  // namespace efield
