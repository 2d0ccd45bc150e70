// The part of TeX's notation that a physics figure needs.
#pragma once

#include <string>
#include <vector>

#include "figure/draw/font.hpp"

namespace efield {

/// Text with its mathematics laid out. Lengths are in ems from the left end of the baseline, with y
/// downwards.
struct Formula {
  struct Run {
    std::string text;
    Point at;
    double size;
  };
  std::vector<Run> runs;
  std::vector<std::vector<Point>> rules;  ///< Accents, fraction bars and root signs.
  double width = 0, ascent = Font::kCapHeight, descent = 0;
};

/// Sets one line. It knows _ and ^, braces, Greek letters, common operators, \vec, \hat, \bar, \frac and
/// \sqrt, and drops the dollars round a formula. Anything else stays as it was typed, and so does a character
/// after a backslash.
Formula typeset(std::string_view text, const Font& font, Weight weight = Weight::regular);

/// Sets several lines, broken at each newline or \\, and between words so as to fit `width` ems.
std::vector<Formula> typeset_paragraph(std::string_view text, double width, const Font& font,
                                       Weight weight = Weight::regular);

}  // namespace efield
