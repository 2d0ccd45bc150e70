#pragma once

#include <string>
#include <string_view>

namespace efield {

/// Rewrites the numbers of one table with a decimal point and no thousands marks. "1,5" and "1.234,5" are
/// unambiguous. "1,234" is not: it is read as a decimal, and confirm() checks that the rest of the table
/// agrees.
class DecimalMarks {
 public:
  /// Semicolon separators suggest a decimal comma, so in such a table "1.234" needs confirming too.
  explicit DecimalMarks(char separator) : point_is_usual_(separator != ';') {}

  /// The rewritten cell, valid until the next call. A cell that is not a number comes back unchanged.
  std::string_view with_point(std::string_view cell, std::size_t line);

  /// Throws InputError if a number may have been meant as a thousand times what was read.
  void confirm() const;

 private:
  struct Evidence {
    bool is_decimal = false;
    std::string ambiguous;  ///< The first number with this mark that can be read both ways.
    std::size_t line = 0;
  };
  Evidence& of(char mark) { return mark == '.' ? point_ : comma_; }

  bool point_is_usual_;
  Evidence point_, comma_;
  std::string rewritten_;
};

}  // namespace efield
