#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "figure/draw/display_list.hpp"

namespace efield {

inline constexpr std::string_view kFontFamily = "DejaVu Sans";

/// The embedded TrueType file.
std::string_view font_bytes(Weight weight);

struct GlyphImage {
  int left = 0, top = 0;  ///< From the pen to the image's top left; `top` counts upwards.
  int width = 0, height = 0;
  std::vector<std::uint8_t> coverage;
};

/// Measures and rasterises the embedded font. Sizes are the em in pixels. For one thread.
class Font {
 public:
  static constexpr double kCapHeight = 0.73;

  Font();
  ~Font();
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;

  [[nodiscard]] double advance(char32_t character, double size, Weight weight) const;
  [[nodiscard]] double width(std::string_view text, double size, Weight weight = Weight::regular) const;
  /// `shift` moves the pen by a fraction of a pixel, which keeps the spacing even.
  [[nodiscard]] GlyphImage rasterise(char32_t character, double size, Weight weight, double shift) const;

  /// The text on one line, without control characters, and cut short with … if it is wider than `limit`.
  [[nodiscard]] std::string fitted(std::string_view text, double limit, double size,
                                   Weight weight = Weight::regular) const;

 private:
  struct Faces;
  std::unique_ptr<Faces> faces_;
};

}  // namespace efield
