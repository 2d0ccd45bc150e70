#include "figure/draw/text_shaping.hpp"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <memory>
#include <new>
#include <numeric>
#include <span>

#include "figure/draw/font_fallback.hpp"

namespace efield {
namespace {

/// What the characters of a run have in common.
struct RunProperties {
  const Typeface* face = nullptr;
  hb_script_t script = HB_SCRIPT_COMMON;
  FriBidiLevel level = 0;  ///< Odd for right to left.

  bool operator==(const RunProperties&) const = default;
};

hb_script_t script_of(char32_t c) { return hb_unicode_script(hb_unicode_funcs_get_default(), c); }

hb_unicode_general_category_t category_of(char32_t c) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
}

bool is_control_or_break(char32_t c) {
  return category_of(c) == HB_UNICODE_GENERAL_CATEGORY_CONTROL || c == U'\u2028' || c == U'\u2029' ||
         c == 0xFFFE || c == 0xFFFF;
}

/// HarfBuzz lays out spaces, joiners, direction marks and variation selectors even where a font lacks them.
bool needs_no_glyph(char32_t c) {
  const bool selector = (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF);
  return selector || category_of(c) == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
         category_of(c) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
}

/// The length of the first word, with its accents. A digit, sign or space counts as a word of its own.
std::size_t word_length(std::u32string_view text) {
  const hb_script_t script = script_of(text[0]);
  const auto continues = [&](char32_t c) {
    return script_of(c) == HB_SCRIPT_INHERITED || (script != HB_SCRIPT_COMMON && script_of(c) == script);
  };
  return std::find_if_not(text.begin() + 1, text.end(), continues) - text.begin();
}

/// Gives a whole word one face if any has all its letters, since letters join and combine only within a face.
void choose_faces(std::u32string_view word, FontFallback& fonts, std::span<RunProperties> properties,
                  std::u32string& missing) {
  std::u32string drawn(word);
  std::erase_if(drawn, needs_no_glyph);
  const Typeface* whole = fonts.face_with(drawn);
  for (std::size_t i = 0; i < word.size(); ++i) {
    const Typeface* face = whole != nullptr ? whole : fonts.face_with(word.substr(i, 1));
    if (face == nullptr && !needs_no_glyph(word[i])) missing += word[i];
    properties[i].face = face != nullptr ? face : &fonts.embedded();
  }
}

/// Characters that belong to no script are shaped with the letters before them.
void choose_scripts(std::u32string_view text, std::span<RunProperties> properties) {
  hb_script_t script = HB_SCRIPT_COMMON;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const hb_script_t own = script_of(text[i]);
    if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED) script = own;
    properties[i].script = script;
  }
}

/// Applies Unicode's bidirectional algorithm. Returns the characters' indices from left to right.
std::vector<FriBidiStrIndex> choose_directions(ShapedLine& line, std::span<RunProperties> properties) {
  const std::vector<FriBidiChar> text(line.characters.begin(), line.characters.end());
  const auto length = static_cast<FriBidiStrIndex>(text.size());
  std::vector<FriBidiCharType> types(length);
  std::vector<FriBidiBracketType> brackets(length);
  std::vector<FriBidiLevel> levels(length);
  std::vector<FriBidiStrIndex> order(length);
  std::iota(order.begin(), order.end(), 0);
  fribidi_get_bidi_types(text.data(), length, types.data());
  fribidi_get_bracket_types(text.data(), length, types.data(), brackets.data());
  FriBidiParType base = FRIBIDI_PAR_WLTR;
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &base, levels.data()) == 0 ||
      fribidi_reorder_line(0, types.data(), length, 0, base, levels.data(), nullptr, order.data()) == 0)
    throw std::bad_alloc();
  line.right_to_left = FRIBIDI_IS_RTL(base) != 0;
  for (std::size_t i = 0; i < levels.size(); ++i) properties[i].level = levels[i];
  return order;
}

/// Shapes the characters from `begin` to `end`, and appends them at the line's right end.
void append_run(ShapedLine& line, std::size_t begin, std::size_t end, const RunProperties& properties) {
  GlyphRun run{properties.face, end};
  const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(line.characters.data()),
                      static_cast<int>(line.characters.size()), static_cast<unsigned>(begin),
                      static_cast<int>(end - begin));
  hb_buffer_set_direction(buffer.get(), properties.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer.get(), properties.script);
  // Some PDF viewers cannot find a word like "field" if it is set with a ligature.
  constexpr hb_feature_t kNoLigatures{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
  hb_font_t* font = run.face->harfbuzz();
  hb_shape(font, buffer.get(), &kNoLigatures, properties.script == HB_SCRIPT_LATIN ? 1 : 0);

  const double em = hb_face_get_upem(hb_font_get_face(font));
  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  for (unsigned i = 0; i < count; ++i) {
    run.glyphs.push_back({glyphs[i].codepoint,
                          {line.width + places[i].x_offset / em, -places[i].y_offset / em},
                          places[i].x_advance / em,
                          glyphs[i].cluster});
    line.width += run.glyphs.back().advance;
  }
  line.runs.push_back(std::move(run));
}

}  // namespace

ShapedLine shape_line(std::u32string characters, FontFallback& fonts) {
  std::ranges::replace_if(characters, is_control_or_break, U' ');
  ShapedLine line{std::move(characters)};
  const std::u32string_view text = line.characters;
  if (text.empty()) return line;

  std::vector<RunProperties> properties(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::u32string_view word = text.substr(at, word_length(text.substr(at)));
    choose_faces(word, fonts, std::span(properties).subspan(at), line.missing);
    at += word.size();
  }
  choose_scripts(text, properties);
  const std::vector<FriBidiStrIndex> order = choose_directions(line, properties);

  for (auto left = order.begin(); left != order.end();) {
    const RunProperties& shared = properties[*left];
    const auto right = std::find_if(left, order.end(), [&](auto i) { return properties[i] != shared; });
    const auto [first, last] = std::minmax(*left, *(right - 1));
    append_run(line, first, last + 1, shared);
    left = right;
  }
  return line;
}

}  // namespace efield
