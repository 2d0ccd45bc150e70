#include "figure/draw/font.hpp"

#include <fmt/core.h>

#include <array>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "figure/draw/font_fallback.hpp"
#include "figure/draw/text_shaping.hpp"
#include "platform/embedded.hpp"
#include "platform/host.hpp"
#include "platform/text_encoding.hpp"

namespace efield {

EmbeddedFiles font_files();

std::string_view font_bytes(Weight weight) { return font_files()[weight == Weight::bold ? 1 : 0].bytes; }

struct Font::State {
  struct OneWeight {
    FontFallback fonts;
    std::map<std::string, ShapedLine, std::less<>> lines;  ///< Most text recurs in every frame.
  };
  std::array<OneWeight, 2> weights{
      {{{font_bytes(Weight::regular), false}, {}}, {{font_bytes(Weight::bold), true}, {}}}};
  std::set<char32_t> missing;
  std::u32string unreported;
};

Font::Font() : state_(std::make_unique<State>()) {}
Font::~Font() = default;

const ShapedLine& Font::shaped(std::string_view text, Weight weight) const {
  constexpr std::size_t kMostLines = 2048;
  auto& [fonts, lines] = state_->weights[static_cast<std::size_t>(weight)];
  if (const auto known = lines.find(text); known != lines.end()) return known->second;
  if (lines.size() == kMostLines) lines.clear();
  return lines.emplace(text, shape_line(decode_utf8(text), fonts)).first->second;
}

double Font::width(std::string_view text, double size, Weight weight) const {
  return size * shaped(text, weight).width;
}

std::string Font::fitted(std::string_view text, double limit, double size, Weight weight) const {
  constexpr std::size_t kLongest = 2000;
  const ShapedLine& line = shaped(text.substr(0, whole_characters(text, kLongest)), weight);
  if (size * line.width <= limit) return encode_utf8(line.characters);

  // The cut falls between clusters, so that no letter loses its accent or its vowel.
  std::map<std::size_t, double> cluster_widths;
  for (const GlyphRun& run : line.runs) {
    for (const Glyph& glyph : run.glyphs) cluster_widths[glyph.cluster] += size * glyph.advance;
  }
  std::vector<std::size_t> cuts;
  double used = size;  // the ellipsis is an em wide
  for (const auto& [start, cluster_width] : cluster_widths) {
    if (used <= limit) cuts.push_back(start);
    used += cluster_width;
  }
  // The last letter may take a wider form, as in Arabic.
  for (const std::u32string characters = line.characters; !cuts.empty(); cuts.pop_back()) {
    std::string shortened = encode_utf8(characters.substr(0, cuts.back()) + U'…');
    if (width(shortened, size, weight) <= limit) return shortened;
  }
  return "…";
}

const ShapedLine& Font::glyphs_of(const Text& text) const {
  const ShapedLine& line = shaped(text.text, text.weight);
  for (const char32_t character : line.missing) {
    if (state_->missing.insert(character).second) state_->unreported += character;
  }
  return line;
}

std::optional<std::string> Font::take_warning() const {
  constexpr std::size_t kMostNamed = 3;
  const std::u32string characters = std::exchange(state_->unreported, {});
  if (characters.empty()) return std::nullopt;
  std::string names;
  for (const char32_t c : characters.substr(0, kMostNamed))
    names +=
        fmt::format("{}{} (U+{:04X})", names.empty() ? "" : ", ", encode_utf8({&c, 1}), std::uint32_t{c});
  if (characters.size() > kMostNamed) names += fmt::format(" and {} more", characters.size() - kMostNamed);
  if (in_browser()) return fmt::format("the page's font cannot draw {}, so the picture has boxes", names);
  return fmt::format(
      "no installed font can draw {}, so the picture has boxes; the Noto fonts have most scripts", names);
}

}  // namespace efield
