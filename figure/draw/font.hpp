#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "figure/draw/display_list.hpp"

namespace efield {

struct ShapedLine;

inline constexpr std::string_view kFontFamily = "DejaVu Sans";

/// The embedded TrueType file.
std::string_view font_bytes(Weight weight);

/// Measures and shapes lines of text in any script, with the embedded font and, for characters that it lacks,
/// the installed ones. Sizes are the em in pixels. For one thread.
class Font {
 public:
  static constexpr double kCapHeight = 0.73;

  Font();
  ~Font();
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;

  [[nodiscard]] double width(std::string_view text, double size, Weight weight = Weight::regular) const;

  /// The text on one line, without control characters, and cut short with … if it is wider than `limit`.
  [[nodiscard]] std::string fitted(std::string_view text, double limit, double size,
                                   Weight weight = Weight::regular) const;

  /// The glyphs that a painter draws for the text. Valid until the next call to this object.
  [[nodiscard]] const ShapedLine& glyphs_of(const Text& text) const;

  /// A warning that names the characters which glyphs_of() has found in no font. Each is reported once.
  [[nodiscard]] std::optional<std::string> take_warning() const;

 private:
  [[nodiscard]] const ShapedLine& shaped(std::string_view text, Weight weight) const;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace efield
