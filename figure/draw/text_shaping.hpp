// Turns a line of text into positioned glyphs. FriBidi orders it, and HarfBuzz shapes it.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

namespace efield {

class FontFallback;
class Typeface;

/// Lengths are in ems.
struct Glyph {
  std::uint32_t id = 0;    ///< In its run's face.
  glm::dvec2 position{0};  ///< From the left end of the baseline, with y downwards.
  double advance = 0;
  std::size_t cluster = 0;  ///< The index in the line of the first character that it stands for.
};

/// Characters of one face, script and direction.
struct GlyphRun {
  const Typeface* face = nullptr;
  std::size_t end = 0;        ///< The index in the line after its last character.
  std::vector<Glyph> glyphs;  ///< From left to right.
};

struct ShapedLine {
  std::u32string characters;   ///< In reading order, with spaces for control characters and line breaks.
  std::vector<GlyphRun> runs;  ///< From left to right.
  double width = 0;            ///< In ems.
  bool right_to_left = false;  ///< The direction of the first letter, and so of the line.
  std::u32string missing;      ///< The characters that no font has. They are drawn as boxes.
};

ShapedLine shape_line(std::u32string characters, FontFallback& fonts);

}  // namespace efield
