#pragma once

#include <string>
#include <string_view>

namespace efield {

/// Asks for one number with its unit.
struct Question {
  std::string text;
  std::string answer = "0";  ///< As its author typed it, such as "3 nC". Its unit gives the dimension.
  double tolerance = 0.02;   ///< As a fraction of the answer.
  bool operator==(const Question&) const = default;
};

struct Verdict {
  bool is_right = false;
  std::string text;
};

/// Judges what a student typed, in any unit of the right dimension. The text never gives the answer away.
Verdict check_answer(const Question& question, std::string_view typed);

}  // namespace efield
