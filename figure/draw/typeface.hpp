#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "platform/system_fonts.hpp"

struct FT_FaceRec_;
struct FT_LibraryRec_;
struct hb_font_t;

namespace efield {

/// The bytes of an embedded font, or an installed font's file.
using FontSource = std::variant<std::string_view, FontFile>;

struct GlyphImage {
  int left = 0, top = 0;  ///< From the pen to the image's top left; `top` counts upwards.
  int width = 0, height = 0;
  std::vector<std::uint8_t> coverage;
};

/// One face of a font, open in FreeType and HarfBuzz. For one thread.
class Typeface {
 public:
  /// Null if FreeType cannot read the font.
  static std::unique_ptr<Typeface> open(const FontSource& source);

  [[nodiscard]] const FontSource& source() const { return source_; }
  [[nodiscard]] bool has(char32_t character) const;
  /// `size` is the em in pixels. `shift` moves the pen by a fraction of a pixel, which keeps the spacing
  /// even. The image of a damaged glyph is empty.
  [[nodiscard]] GlyphImage rasterise(std::uint32_t glyph, double size, double shift) const;

  [[nodiscard]] FT_FaceRec_* freetype() const { return face_; }
  [[nodiscard]] hb_font_t* harfbuzz() const { return shaper_.get(); }

 private:
  struct Close {
    void operator()(FT_LibraryRec_* library) const;
    void operator()(hb_font_t* font) const;
  };

  FontSource source_;
  std::unique_ptr<FT_LibraryRec_, Close> library_;
  FT_FaceRec_* face_ = nullptr;  ///< Owned by the library.
  std::unique_ptr<hb_font_t, Close> shaper_;
};

}  // namespace efield
