#include "figure/draw/font.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include <cmath>
#include <stdexcept>

#include "platform/embedded.hpp"
#include "platform/text_encoding.hpp"

namespace efield {

EmbeddedFiles font_files();

namespace {

void check(FT_Error error) {
  if (error != 0) throw std::runtime_error("FreeType failed with error " + std::to_string(error));
}

}  // namespace

std::string_view font_bytes(Weight weight) { return font_files()[weight == Weight::bold ? 1 : 0].bytes; }

struct Font::Faces {
  // Closing the library closes its faces.
  std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library{nullptr, FT_Done_FreeType};
  std::array<FT_Face, 2> faces{};

  FT_Face& operator[](Weight weight) { return faces[static_cast<std::size_t>(weight)]; }
};

Font::Font() : faces_(std::make_unique<Faces>()) {
  FT_Library library = nullptr;
  check(FT_Init_FreeType(&library));
  faces_->library.reset(library);
  for (const Weight weight : {Weight::regular, Weight::bold}) {
    const std::string_view bytes = font_bytes(weight);
    check(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()), std::ssize(bytes), 0,
                             &(*faces_)[weight]));
  }
}

Font::~Font() = default;

double Font::advance(char32_t character, double size, Weight weight) const {
  FT_Face face = (*faces_)[weight];
  FT_Fixed units = 0;
  check(FT_Get_Advance(face, FT_Get_Char_Index(face, character), FT_LOAD_NO_SCALE, &units));
  return static_cast<double>(units) * size / face->units_per_EM;
}

double Font::width(std::string_view text, double size, Weight weight) const {
  double total = 0;
  for (const char32_t character : decode_utf8(text)) total += advance(character, size, weight);
  return total;
}

GlyphImage Font::rasterise(char32_t character, double size, Weight weight, double shift) const {
  FT_Face face = (*faces_)[weight];
  check(FT_Set_Char_Size(face, 0, std::lround(std::max(size, 1.0) * 64), 72, 72));
  FT_Vector offset{std::lround(shift * 64), 0};
  FT_Set_Transform(face, nullptr, &offset);
  check(FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT));
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  GlyphImage image{face->glyph->bitmap_left, face->glyph->bitmap_top, static_cast<int>(bitmap.width),
                   static_cast<int>(bitmap.rows)};
  for (std::ptrdiff_t row = 0; row < image.height; ++row) {
    const unsigned char* start = bitmap.buffer + row * bitmap.pitch;
    image.coverage.insert(image.coverage.end(), start, start + image.width);
  }
  return image;
}

std::string Font::fitted(std::string_view text, double limit, double size, Weight weight) const {
  constexpr std::size_t kLongest = 2000;
  std::u32string shown = decode_utf8(text.substr(0, kLongest));
  double used = 0;
  std::size_t room_for_ellipsis = 0;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (shown[i] < U' ' || shown[i] == 0x7F || shown[i] == 0xFFFE || shown[i] == 0xFFFF) shown[i] = U' ';
    used += advance(shown[i], size, weight);
    if (used + size <= limit) room_for_ellipsis = i + 1;
    if (used > limit) return encode_utf8(shown.substr(0, room_for_ellipsis) + U'…');
  }
  return encode_utf8(shown);
}

}  // namespace efield
