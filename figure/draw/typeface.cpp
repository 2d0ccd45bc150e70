#include "figure/draw/typeface.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb-ft.h>

#include <algorithm>
#include <cmath>

namespace efield {

void Typeface::Close::operator()(FT_LibraryRec_* library) const { FT_Done_FreeType(library); }
void Typeface::Close::operator()(hb_font_t* font) const { hb_font_destroy(font); }

std::unique_ptr<Typeface> Typeface::open(const FontSource& source) {
  auto typeface = std::make_unique<Typeface>();
  typeface->source_ = source;
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) return nullptr;
  typeface->library_.reset(library);

  FT_Error error = 0;
  if (const auto* file = std::get_if<FontFile>(&source)) {
    error = FT_New_Face(library, file->path.string().c_str(), file->index, &typeface->face_);
  } else {
    const auto bytes = std::get<std::string_view>(source);
    error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                               static_cast<FT_Long>(bytes.size()), 0, &typeface->face_);
  }
  if (error != 0) return nullptr;

  // HarfBuzz reads the tables itself, so its metrics are unhinted and in font units at any size.
  hb_face_t* tables = hb_ft_face_create(typeface->face_, nullptr);
  typeface->shaper_.reset(hb_font_create(tables));
  hb_face_destroy(tables);
  return typeface;
}

bool Typeface::has(char32_t character) const { return FT_Get_Char_Index(face_, character) != 0; }

GlyphImage Typeface::rasterise(std::uint32_t glyph, double size, double shift) const {
  FT_Vector offset{std::lround(shift * 64), 0};
  FT_Set_Transform(face_, nullptr, &offset);
  if (FT_Set_Char_Size(face_, 0, std::lround(std::max(size, 1.0) * 64), 72, 72) != 0 ||
      FT_Load_Glyph(face_, glyph, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0)
    return {};
  const FT_Bitmap& bitmap = face_->glyph->bitmap;
  GlyphImage image{face_->glyph->bitmap_left, face_->glyph->bitmap_top, static_cast<int>(bitmap.width),
                   static_cast<int>(bitmap.rows)};
  for (std::ptrdiff_t row = 0; row < image.height; ++row) {
    const unsigned char* start = bitmap.buffer + row * bitmap.pitch;
    image.coverage.insert(image.coverage.end(), start, start + image.width);
  }
  return image;
}

}  // namespace efield
